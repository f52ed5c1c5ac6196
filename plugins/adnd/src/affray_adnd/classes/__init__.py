"""The powers of the character classes. A thief's, and the monk's blows, are among the rules of attack."""

from affray_adnd.classes import druids, fighters, monks, paladins, turning

__all__ = ["druids", "fighters", "monks", "paladins", "turning"]
