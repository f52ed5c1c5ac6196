"""The state of a fight and the steps that change it. Nothing here does I/O or knows any game."""
