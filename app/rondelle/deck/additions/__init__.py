"""What happens to symbols as they are added to a deck: they are named, corrected, and left out if they are copies."""
