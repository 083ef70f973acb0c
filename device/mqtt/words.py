"""The words for what can go wrong with the broker."""

from brickref.device.i18n.marks import Phrase, phrase

PHRASES: dict[str, Phrase] = {
    "broker_not_there": phrase("No broker answers at {broker}; check the address. Nothing was changed."),
    "broker_wrong_login": phrase("The broker refused this login; check the user name and the password."),
    "broker_too_old": phrase("This broker does not speak MQTT 5; update it, or use Mosquitto."),
    "broker_unsaved": phrase("The settings cannot be saved ({cause}); run the check-up. Nothing was changed."),
    "broker_bad_address": phrase("That is no address; write it like homeassistant.local or 192.168.1.5:1883."),
    "broker_needs_tls": phrase("Port 8883 is for encrypted connections; tick TLS."),
    "broker_mend_first": phrase("settings.toml has a mistake, which the big screen names; put that right first."),
    "broker_away": phrase("The MQTT broker at {broker} is not answering; the game goes on without it."),
    "broker_refused": phrase("The MQTT broker at {broker} refused us ({cause}); check the login in settings.toml."),
    "broker_name_taken": phrase(
        "The name “{table}” is taken by another table, so this one plays without MQTT; rename it in settings.toml."
    ),
    "broker_forbids": phrase(
        "This login may not publish and subscribe to {topics}; allow that on the broker, or use another login."
    ),
    "broker_not_tls": phrase(
        "The broker at {broker} does not use TLS on that port; switch TLS off, or give its encrypted port."
    ),
    "broker_hung_up": phrase("The broker at {broker} hung up at once; if it uses TLS there, switch TLS on."),
    "broker_tls": phrase("MQTT cannot use TLS ({cause}); check ca_file in settings.toml."),
    "mirror_cannot_show": phrase("This screen cannot show what the table sent; install the same Brickref on both."),
}
