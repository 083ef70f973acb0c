"""The program on a pretend table: played by hand, or by itself."""
