"""Say how to turn what was exported into cards: a few steps, made from the deck's own settings and pages."""
