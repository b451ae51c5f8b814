"""Find what would go wrong at the table or in print, before anything is printed."""
