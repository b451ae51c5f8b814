"""The views of the deck: all cards, one card, the sheets, and play."""
