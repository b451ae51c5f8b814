"""The controls for a deck's settings."""
