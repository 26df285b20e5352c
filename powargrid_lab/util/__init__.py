"""Plumbing that knows nothing of the game: files, compiling, progress, processes and argument checks."""
