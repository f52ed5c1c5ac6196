"""What is shown of a fight: status, narration, posts, and what players may see."""
