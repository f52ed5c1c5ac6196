"""The web table. It holds no rules: it sends table lines, and shows the status."""
