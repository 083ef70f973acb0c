"""What the table says about its Wi-Fi."""

from brickref.device.i18n.marks import Phrase, phrase

PHRASES: dict[str, Phrase] = {
    "wifi_unmanaged": phrase("The table cannot change its Wi-Fi: its Wi-Fi service or NetworkManager is not running."),
    "wifi_no_radio": phrase("This table has no Wi-Fi."),
    "wifi_off": phrase("The Wi-Fi is switched off. Run the installer with --country and your country's two letters."),
    "wifi_searching": phrase("Looking for a Wi-Fi…"),
    "wifi_joining": phrase("Joining the Wi-Fi “{name}”…"),
    "wifi_home": phrase("The table is on the Wi-Fi “{name}”."),
    "wifi_cable": phrase("The table is connected by cable."),
    "wifi_own": phrase("The table offers its own Wi-Fi, “{name}”."),
    "wifi_password": phrase("Wi-Fi password: {password}"),
    "wifi_scan_both": phrase("Scan both codes in turn. If the phone warns of no internet, stay connected."),
    "wifi_how_to_pick": phrase("Pick a Wi-Fi on a phone: More > For grown-ups > Wi-Fi."),
    "wifi_search": phrase("Look for the home Wi-Fi"),
    "wifi_wrong_password": phrase("“{name}” did not accept that password. Try again on the phone's Wi-Fi page."),
    "wifi_not_found": phrase("The table cannot hear “{name}”. Check the name, or move the table nearer to the router."),
    "wifi_no_address": phrase("“{name}” gave the table no address. Restart the router, and try again."),
    "wifi_failed": phrase("The table could not join “{name}”. Move it nearer to the router, and try again."),
    "wifi_busy": phrase("The table is busy with its Wi-Fi. Try again in a moment."),
    "wifi_already_on": phrase("The table is on that Wi-Fi already."),
    "wifi_bad_name": phrase("The name of a Wi-Fi has 1 to 32 characters. Copy it from the router."),
    "wifi_bad_password": phrase("A Wi-Fi password has 8 to 63 characters. Copy it from the router."),
    "wifi_unsupported": phrase(
        "That Wi-Fi needs a user name, or is of a kind that the table cannot join. Pick another."
    ),
    "wifi_not_here": phrase("This computer looks after its own Wi-Fi. Change it in the computer's settings."),
}
