"""The views in the middle of the window: all cards, one card, the printed sheets, and a game to try the deck."""
