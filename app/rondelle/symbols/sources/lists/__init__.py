"""Word lists as people have them, understood as tables whose columns have roles."""
