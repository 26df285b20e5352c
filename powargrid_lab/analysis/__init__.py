"""Questions about one match: what went wrong, why that choice, and where two AIs differ."""
