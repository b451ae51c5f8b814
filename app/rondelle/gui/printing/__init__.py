"""The fourth step: the sheets as they will print, and where they are going."""
