"""The words for what can go wrong with the settings, the disk, the pins, the camera and the broker."""

from brickref.device.words.marks import Phrase, phrase

PHRASES: dict[str, Phrase] = {
    "settings_syntax": phrase('Line {line} of settings.toml cannot be read; write it like this: name = "value"'),
    "settings_twice": phrase("Line {line} of settings.toml repeats an earlier line; remove one of them."),
    "settings_unknown": phrase("Line {line} of settings.toml has the unknown setting {key}; did you mean {near}?"),
    "settings_value": phrase("Line {line} of settings.toml has a wrong value for {key}; write it like this: {example}"),
    "settings_unreadable": phrase("settings.toml cannot be read ({cause}); the usual settings are being used."),
    "settings_newer": phrase("settings.toml is from a newer Brickref and will not be changed; upgrade this one."),
    "settings_unsaved": phrase("The settings cannot be saved ({cause}); they last until you switch off."),
    "settings_broken_unsaved": phrase("The settings cannot be saved until the mistake in settings.toml is put right."),
    "disk_full": phrase("The disk is full, so the game is not being saved; delete some photos."),
    "disk_failing": phrase("The game is not being saved ({cause}); check the SD card."),
    "games_damaged": phrase(
        "The saved games were damaged, so the last good copy is in use; the file is kept as {file}."
    ),
    "games_lost": phrase("The saved games were damaged and could not be read; the file is kept as {file}."),
    "games_newer": phrase("The saved games are from a newer Brickref, so nothing is being saved; upgrade this one."),
    "pins_failed": phrase("The button, lamp and buzzer cannot be used ({cause}); run the check-up in Settings."),
    "pin_failed": phrase("GPIO {pin} cannot be used ({cause}); check the pins in settings.toml."),
    "broker_away": phrase("The MQTT broker at {broker} is not answering; the game goes on without it."),
    "broker_refused": phrase("The MQTT broker at {broker} refused us ({cause}); check the login in settings.toml."),
    "broker_tls": phrase("MQTT cannot use TLS ({cause}); check ca_file in settings.toml."),
}
