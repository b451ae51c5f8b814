"""The problems that show only once a deck's pages are laid out. The others are in deck/checks/."""
