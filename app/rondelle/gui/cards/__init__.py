"""The second step: all the cards, one card to arrange, or a game to try the deck."""
