"""The third step: the back of the cards, and the box."""
