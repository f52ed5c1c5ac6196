"""Experience: what a foe is worth, what a character has, and the line `award`."""
