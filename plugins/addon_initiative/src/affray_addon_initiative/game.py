"""The plugin, its options, and the little that its rules share."""

from typing import Annotated

from pydantic import Field

from affray import Combatant, Model, Modifier, Order, Plugin
from affray_adnd import AdndSheet, strip

LONGEST_ROOM = 10_000


class AnnexOptions(Model):
    """The keys of `[options.addon_initiative]`."""

    room: Annotated[float, Field(ge=0, le=LONGEST_ROOM)] | None = None
    """The most metres that the place allows between the sides."""
    armour_types: bool = False
    """Whether the type of armour worn bears on armour class, weapon by weapon."""


plugin = Plugin(
    "addon_initiative",
    "AD&D-ON's annex: surprise and initiative by segments, manoeuvres and movement.",
    requires=["adnd"],
    options=AnnexOptions,
    commands="affray_addon_initiative.commands:app",
)

BLOWS = ("attack", "subdue", "backstab", "assassinate")
"""The orders that strike a foe who is within reach. An attack may also be a shot."""
APPROACHES = ("close", "charge")
ASIDES = ("hesitate", "shout")
"""The orders that leave their actor a turn."""


def is_a_spell(who: Combatant, order: Order) -> bool:
    """Tell an order to cast a spell from one to "cast" a spell-like power, which needs no declaring."""
    return order.action == "cast" and order.get("spell") not in who.sheet(AdndSheet).powers_by_name


def renamed(order: Order, action: str) -> Order:
    """Return another action on the same target, with the same weapon."""
    return Order(action, order.target, tuple(each for each in order.options if each[0] == "weapon"))


def cancel(armour_class: list[Modifier], why: Modifier, *tags: str) -> bool:
    """Take some parts out of an armour class, leaving a word of why, and tell whether there were any."""
    before = len(armour_class)
    strip(armour_class, *tags)
    if cancelled := len(armour_class) < before:
        armour_class.append(why)
    return cancelled
