"""Playing a match: the turn loop, its record, its tables, and saving and loading."""
