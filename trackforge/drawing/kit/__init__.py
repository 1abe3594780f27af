"""The loose pieces of both games: cars, speedometers and tokens."""
