"""The objects and calls that users meet: `Match`, `Runs`, the experiments, the environments and the magics."""
