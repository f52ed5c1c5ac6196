"""The web table. It holds no rules and no language of its own: it sends table lines, and shows the status."""
