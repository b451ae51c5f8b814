"""The deck's options. Each is declared once, with its kind, range, default and label."""
