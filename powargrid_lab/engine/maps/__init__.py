"""Maps: what one holds, and how one is read, checked and generated."""
