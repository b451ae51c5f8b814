"""Filler: symbols from the library that complete a deck, chosen so that they seem to match none of its own."""
