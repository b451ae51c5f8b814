"""The controls for the settings of a deck, which follow from their declarations."""
