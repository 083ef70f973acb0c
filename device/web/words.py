"""The words for the web server: why it says no, and why phones cannot join."""

from brickref.device.i18n.marks import Phrase, phrase, plural

PHRASES: dict[str, Phrase] = {
    "no_join_code": phrase("The join code is missing. Scan the QR code on the table's screen."),
    "wrong_join_code": phrase("That join code is wrong or old. Scan the QR code on the table's screen."),
    "too_many_guesses": plural(
        "Too many wrong codes. Try again in {count} second.", "Too many wrong codes. Try again in {count} seconds."
    ),
    "other_website": phrase("Other websites cannot use this table. Open the table's own page."),
    "no_such_route": phrase("The table has nothing at this address. Use GET /api/state or POST /api/command."),
    "bad_request": phrase("The table could not read that. Check the names and the numbers, and try again."),
    "table_not_answering": phrase("The table is not answering. Try again in a moment."),
    "too_late": phrase("That reached the table too late, so nothing has changed. Try again."),
    "someone_was_first": phrase("Someone else has just done that."),
    "form_mistake": phrase("Check the names and the numbers, and try again."),
    "recordings_closed": phrase("Open Recordings on the table's screen first."),
    "test_is_gone": phrase("That test has been deleted or replaced. Look at the new one first."),
    "no_such_file": phrase("That has been deleted. Reload the page to see what is left."),
    "not_deleted": phrase("That could not be deleted. Check that the table's disk can be written to."),
    "no_such_seat": phrase("{player} is not in this game. Pick one of the players."),
    "clock_is_running": phrase("That needs the table's button. Ask again once the clock has stopped."),
    "someone_is_knocking": phrase("Another phone is waiting for the table's button. Try again in a moment."),
    "seat_not_given": phrase("Another phone keeps the seat of {player}. Ask again, then tap the table's button."),
    "not_approved": phrase("This phone was not approved. Ask again, then tap the table's button."),
    "wrong_approval_code": phrase("That code is wrong or old. Run sudo brickref doctor for a new one."),
    "seat_has_the_secret": phrase("{player} has a phone. The secret word is shown there."),
    "phones_port_in_use": phrase("Phones cannot join, because another program uses port {port}. Close that program."),
    "phones_cannot_listen": phrase("Phones cannot join at {address}. Give --listen another address or port."),
    "phones_not_saved": phrase("The join code and the seats cannot be saved. Make room on the disk."),
    "phones_newer": phrase("The join code is from a newer Brickref, so this one lasts until you switch off."),
    "phones_file_damaged": phrase("The join code was lost, so there is a new one. Scan the QR code again."),
}
