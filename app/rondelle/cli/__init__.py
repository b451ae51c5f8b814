"""The command line. `main.py` starts it, `commands.py` declares the commands, and each has a module of its name."""
