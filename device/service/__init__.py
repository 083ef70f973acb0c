"""What makes the program an appliance: systemd's watchdog, switching off, its logins and its own broker."""
