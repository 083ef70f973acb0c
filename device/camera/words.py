"""The words for what can go wrong with the camera and what it has learnt."""

from brickref.device.i18n.marks import Phrase, phrase

PHRASES: dict[str, Phrase] = {
    "recording_failed": phrase("The recording was not saved ({cause}); make room on the disk."),
    "camera_not_found": phrase("The camera was not found; check its cable. Rolls can be entered by hand."),
    "camera_busy": phrase("Another program is using the camera; close it."),
    "camera_not_allowed": phrase("Brickref is not allowed to use the camera; add its user to the group video."),
    "camera_wont_open": phrase("The camera cannot be opened; switch off, and push its cable in at both ends."),
    "camera_no_library": phrase("The Pi camera's software is missing; run the installer again."),
    "camera_broken_library": phrase("The Pi camera's software is damaged; run the installer again."),
    "camera_bad_recording": phrase("The recording cannot be played; name a folder of pictures or a video."),
    "camera_hung": phrase("The camera got stuck and is being restarted. Rolls can be entered by hand."),
    "camera_unplugged": phrase("The camera has come unplugged; check its cable. Rolls can be entered by hand."),
    "camera_crashed": phrase("The camera stopped and is being restarted. Rolls can be entered by hand."),
    "camera_refused": phrase("The camera will not open; close other programs, and allow it in the privacy settings."),
    "camera_no_stream": phrase("The network camera sends no video; start its app, and check its address and password."),
    "camera_of_the_pi": phrase("Pi camera"),
    "camera_on_the_network": phrase("Network camera"),
    "camera_pretend": phrase("Pretend camera"),
    "camera_choice_unsaved": phrase("The choice of camera cannot be saved in settings.toml; it lasts until you stop."),
    "photo_failed": phrase("The photo could not be taken. Check the camera, and try again."),
    "taught_damaged": phrase("The taught tiles could not be read; teach them again. The file is kept as {file}."),
    "taught_newer": phrase("The taught tiles are from a newer Brickref and will not be changed; upgrade this one."),
    "taught_unsaved": phrase("The taught tiles cannot be saved ({cause}); they last until you switch off."),
    "corrections_damaged": phrase("Your corrections could not be read, and are forgotten. The file is kept as {file}."),
    "corrections_newer": phrase("Your corrections are from a newer Brickref and are not used; upgrade this one."),
    "corrections_unsaved": phrase("Your corrections cannot be saved ({cause}); they last until you switch off."),
    "forget_corrections": phrase("Forget corrections"),
    "forget_corrections_sure": phrase("Forget all corrections?"),
    "forget_corrections_note": phrase("The camera forgets the dice and figures that you put right. Taught tiles stay."),
    "forget_corrections_yes": phrase("Yes, forget them"),
}
