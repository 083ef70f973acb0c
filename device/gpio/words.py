"""The words for what can go wrong with the pins."""

from brickref.device.i18n.marks import Phrase, phrase

PHRASES: dict[str, Phrase] = {
    "pins_failed": phrase(
        "The button, lamp and buzzer cannot be used ({cause}); run the check-up in Settings > For grown-ups."
    ),
    "pin_failed": phrase("GPIO {pin} cannot be used ({cause}); check the pins in settings.toml."),
}
