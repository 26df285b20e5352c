"""Tools built on the public objects: the A* lab, the map editor, the exercises and grading."""
