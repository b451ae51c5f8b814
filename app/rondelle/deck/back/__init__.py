"""The picture on the backs of the cards, and where it is placed."""
