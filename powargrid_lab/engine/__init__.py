"""The game itself: rules, state and maps."""
