"""The first step: the grid of symbols, and the dialogs that add and edit them."""
