"""Find a photographed sheet of paper, and what has been drawn on it."""
