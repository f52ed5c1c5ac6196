"""The lines that a game master types, with one module for each family."""
