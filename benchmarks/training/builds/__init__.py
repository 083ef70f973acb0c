"""The network that tells a model from all else that is put on a table."""
