"""Who stands where, and who fights whom."""

from typing import NamedTuple

from affray.engine.model.encounter import Encounter
from affray.engine.model.tracks import ALOFT, BODIES_AT_FIRST, ENGAGES
from affray.table.history.stored import Snapshot, StoredFight


class Stance(NamedTuple):
    """What the status does not say of somebody's place in the fight."""

    engages: str
    """The name of the foe whom they fight hand to hand, if any."""
    aims: list[str]
    """Those of their order's targets."""
    aloft: bool
    troops: bool


class Field(NamedTuple):
    """The ground, and everybody's stance by their name."""

    encounter: Encounter
    stances: dict[str, Stance]

    def width_at(self, metres: float) -> float | None:
        """Return the metres across the field at a position, or None for open ground."""
        inside = (each for each in self.encounter.stretches if each.span[0] <= metres < each.span[1])
        return next((each.width for each in inside), self.encounter.width)


def field_of(snapshot: Snapshot) -> Field:
    """Read it from a snapshot, with no plugin's help."""
    fight = StoredFight(snapshot)
    names = {number: who["name"] for number, who in fight.combatants.items()}
    aims = {number: [names[each] for each in order["involves"]] for number, order in fight.orders.items()}
    stances = {
        name: Stance(
            names.get(held.get(ENGAGES.key, [0])[-1], ""),
            aims.get(number, []),
            bool(held.get(ALOFT.key)),
            held.get(BODIES_AT_FIRST.key, 1) > 1,
        )
        for number, name in names.items()
        for held in [fight.tracks[number]]
    }
    return Field(Encounter.model_validate(fight.encounter), stances)
