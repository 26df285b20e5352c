"""Why an AI loses: what recurs in its games, and what that costs."""
