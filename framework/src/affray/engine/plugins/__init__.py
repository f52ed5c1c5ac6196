"""What a plugin declares, and which of its rules are active in a fight."""
