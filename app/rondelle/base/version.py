"""The release number. pyproject.toml reads it from here."""

VERSION = "1.1.0"
