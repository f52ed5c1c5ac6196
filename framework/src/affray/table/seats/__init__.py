"""Players who take their own turns: what a seat may know, and what it may do."""
