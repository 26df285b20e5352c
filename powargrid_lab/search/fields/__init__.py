"""Fields: the game's influence maps. Each is a number for every tile, worked out in compiled code.

`table.py` lists them and `compute.py` makes them. Grids here are flat arrays, row by row.
"""
