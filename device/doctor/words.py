"""The words of the check-up."""

from brickref.device.i18n.marks import Phrase, phrase

PHRASES: dict[str, Phrase] = {
    "part_camera": phrase("Camera"),
    "part_view": phrase("Focus and light"),
    "part_pins": phrase("GPIO pins"),
    "part_button": phrase("Button"),
    "part_lamp": phrase("Lamp"),
    "part_buzzer": phrase("Buzzer"),
    "part_screen": phrase("Screen"),
    "part_sound": phrase("Sound"),
    "part_broker": phrase("Broker"),
    "part_disk": phrase("Disk"),
    "part_speed": phrase("Speed"),
    "part_temperature": phrase("Temperature"),
    "part_power": phrase("Power"),
    "check_speed": phrase("{fps} frames/s, {seconds} s a reading."),
    "check_speed_lowered": phrase("{speed} Lowered, {size}."),
    "check_speed_too_low": phrase("{speed} That is too slow; give the table more light, and close other programs."),
    "check_temperature": phrase("{degrees} °C"),
    "check_hot": phrase("{degrees} °C. Heat slows the Pi down; give it air, a heat sink or a fan."),
    "check_low_voltage": phrase("Too little power slows the Pi down; use its official power supply."),
    "part_other": phrase("Also"),
    "check_fine": phrase("All is well."),
    "check_unused": phrase("Not in use."),
    "check_failed": phrase("This could not be checked ({cause}); try again."),
    "check_camera_slow": phrase("The camera has sent no picture yet; check its cable, and try again."),
    "check_no_pins": phrase("This is no Raspberry Pi. The space bar is the button."),
    "check_pins_folder": phrase(
        "The pins need a working directory that can be written to, and {folder} cannot. Start Brickref in another."
    ),
    "check_pins_library": phrase("The pins' software is missing; run the installer again."),
    "check_pins_closed": phrase("The pins cannot be opened ({cause}); add this user to the gpio group."),
    "check_button_works": phrase("GPIO {pin}. It works."),
    "check_button_untried": phrase("GPIO {pin}. Not pressed yet."),
    "check_button_stuck": phrase(
        "The button is always down. Use its COM and NO tabs, not NC, and see that it is not jammed."
    ),
    "check_lamp": phrase("GPIO {pin}. Did it blink?"),
    "check_buzzer": phrase("GPIO {pin}. Did it sound?"),
    "check_buzzer_quiet": phrase("GPIO {pin}. Quiet mode is on."),
    "check_no_sound": phrase("No sound device was found; all else works."),
    "check_sound_busy": phrase("No sound comes out of {cards}; switch on the television or the speaker."),
    "check_sound_card": phrase("Through {card}. Also here: {others}."),
    "check_no_such_card": phrase("There is no sound card “{wanted}”; set speaker in settings.toml to one of: {cards}."),
    "check_no_espeak": phrase("The voice needs eSpeak NG; install it with: sudo apt install espeak-ng"),
    "check_broker_away": phrase(
        "The broker at {broker} does not answer; check that it runs, and its address in settings.toml."
    ),
    "check_disk_free": phrase("{megabytes} MB free."),
    "check_disk_low": phrase("Only {megabytes} MB is free; delete some photos."),
    "check_disk_closed": phrase("Nothing can be saved in {folder} ({cause}); check its owner, and the disk."),
    "check_games_damaged": phrase("The saved games are damaged; restart the table to go back to the last good copy."),
}
