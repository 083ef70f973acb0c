"""The check-up, for `brickref doctor` and for the screen in the Settings menu."""
