"""Where it goes: cards on sheets, and sheets in order."""
