"""Win chances: what is measured in a position, the model that weighs it, and how that model is fitted."""
