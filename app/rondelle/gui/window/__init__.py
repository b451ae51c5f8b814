"""The main window: its shell, its actions and menus, and its files."""
