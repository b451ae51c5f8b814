"""Text in any script, as outlines."""
