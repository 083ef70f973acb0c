"""Everything that touches the world. Nothing here is public but the command line."""
