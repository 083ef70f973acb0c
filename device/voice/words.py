"""The words that every game's voice shares, and those of its settings."""

from brickref.device.i18n.marks import Phrase, phrase

PHRASES: dict[str, Phrase] = {
    "call_phone_wants_seat": phrase("Someone wants to play as {player}."),
    "call_phone_wants_in": phrase("Someone wants to join. Are they one of the family?"),
    "call_tap_for_yes": phrase("Tap for yes, hold for no."),
    "call_undone": phrase("Taken back."),
    "call_undone_2": phrase("Oops! One step back."),
    "call_sample": phrase("This is how I sound."),
    "voice": phrase("Voice"),
    "voice_says": phrase("It speaks"),
    "voice_off": phrase("Off"),
    "voice_calls": phrase("Calls only"),
    "voice_instructions": phrase("Calls and instructions"),
    "voice_volume": phrase("Volume"),
    "voice_percent": "{count} %",
    "voice_speech": phrase("It sounds"),
    "voice_auto": phrase("The best that is here"),
    "voice_robot": phrase("Like a robot"),
    "voice_natural": phrase("Natural"),
    "voice_is_quiet": phrase("Quiet mode is on, so nothing is heard."),
    "voice_needs_download": phrase("Choosing Natural downloads about 65 MB, if it is not here yet."),
    "voice_downloading": phrase("Fetching the natural voice: {percent} %"),
    "voice_not_fetched": phrase("The natural voice could not be fetched ({cause}); check the internet connection."),
    "voice_no_piper": phrase(
        "The natural voice needs Piper; run the installer again, or install Brickref with [natural]."
    ),
    "voice_piper_failed": phrase("The natural voice does not start; delete {folder} to fetch it afresh."),
}
