"""The one compiled grid search: A*, Dijkstra and their relatives."""
