"""The data of a fight: who is in it, what rules have changed, and what is still to happen."""
