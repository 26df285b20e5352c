"""Speed, measured beside peers in one run. `python -m benchmarks` runs them all."""
