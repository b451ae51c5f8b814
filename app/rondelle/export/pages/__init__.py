"""What is drawn: cards, backs, and the pages that follow them."""
