"""The page on which a fight is run."""
