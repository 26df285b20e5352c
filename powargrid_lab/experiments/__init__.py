"""Many matches: schedules, workers, the store, and statistics."""
