"""The table: the line language, a fight's history, and what each viewer is shown."""
