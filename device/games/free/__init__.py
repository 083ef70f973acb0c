"""Free play on the device."""
