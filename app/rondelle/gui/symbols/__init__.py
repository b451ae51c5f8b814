"""Adding, listing and editing symbols."""
