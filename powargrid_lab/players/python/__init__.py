"""Agents and cost functions written in Python: the game that they are handed, and copies of their code."""
