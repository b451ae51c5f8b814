"""A module for each look. These are drawings, so their coordinates stand where they are used, in a look's units."""
