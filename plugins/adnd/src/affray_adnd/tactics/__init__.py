"""What a combatant does when nobody has said."""

from affray_adnd.tactics.turn import tactics
from affray_adnd.tactics.weapons import can_harm

__all__ = ["can_harm", "tactics"]
