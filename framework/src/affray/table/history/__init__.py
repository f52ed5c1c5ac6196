"""A fight's stored commands and snapshots, with undo and corrections."""
