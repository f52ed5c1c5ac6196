"""The pages that players open: the shared screen, and a seat."""
