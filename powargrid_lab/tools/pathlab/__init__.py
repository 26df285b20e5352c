"""The A* lab. `lab.py` is the public object; a board turns its settings into a search."""
