"""Makes the network that tells a plate's studs from any other regular pattern."""
