"""The user's files: encounters, stat blocks and plugins."""
