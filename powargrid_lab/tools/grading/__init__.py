"""Grading a class: reading submissions, playing the ladder, and writing the gradebook and pages."""
