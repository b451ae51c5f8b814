"""The main window: how its parts are wired, its actions and menus, and all that goes to or comes from files."""
