"""How it is written. `table.py` lists the formats."""
