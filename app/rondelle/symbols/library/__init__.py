"""The built-in pictures: their files, their sets, and the words that find them."""
