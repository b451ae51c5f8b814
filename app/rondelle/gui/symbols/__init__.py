"""The panel of symbols at the left of the window, and the dialogs that add and edit symbols."""
