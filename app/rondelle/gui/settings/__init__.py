"""The panel of the deck's settings at the right of the window, and the editor of the back."""
