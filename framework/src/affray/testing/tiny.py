"""A tiny fight, so that a rule's test is a few lines."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from affray.engine.agenda import Call, Entry
from affray.engine.context import Context
from affray.engine.encounter import Encounter, checked
from affray.engine.events import RollRecord
from affray.engine.plugin import Plugin
from affray.engine.roster import NOBODY, Holder
from affray.engine.tracks import Track
from affray.table import lines
from affray.table.discovery import installed
from affray.table.fight import Fight
from affray.table.hands import Hands, Script
from affray.table.reply import Reply
from affray.table.sitting import Sitting

T = TypeVar("T")

NAMES = ("Ann", "Bob", "Cid", "Dot", "Eve", "Fay", "Gus", "Hal")


class Outcome:
    """What came of one line."""

    def __init__(self, reply: Reply) -> None:
        self.events = reply.events
        self.text = str(reply)
        self.kinds = [event["kind"] for event in reply.events]

    def rolls(self, purpose: str, who: str | None = None) -> list[RollRecord]:
        """Return the rolls made for a purpose, by anybody or by one roller."""
        rolls = [roll for event in self.events for roll in event["rolls"]]
        return [roll for roll in rolls if roll["purpose"] == purpose and who in (None, roll["who"])]

    def roll(self, purpose: str, who: str | None = None) -> RollRecord:
        """Return the first such roll."""
        rolls = self.rolls(purpose, who)
        assert rolls, f'Nothing was rolled for "{purpose}" in:\n{self.text}'
        return rolls[0]

    def modifiers(self, purpose: str, who: str | None = None) -> dict[str, int]:
        """Return what each rule added to the first such roll."""
        by_rule: dict[str, int] = {}
        for modifier in self.roll(purpose, who)["modifiers"]:
            by_rule[modifier["rule"]] = by_rule.get(modifier["rule"], 0) + modifier["value"]
        return by_rule


class TinyFight(Fight):
    """A fight that a test can reach into."""

    def play(self, line: str, script: Script | None = None) -> Outcome:
        """Do a line. `script` gives faces by purpose, or by "NAME: PURPOSE", and all must be used."""
        text, faces = lines.split_dice(line)
        return self._scripted(line, lambda sitting: lines.run(sitting, text), Hands(faces, script))

    def run(self, call: Call, actor: str = "", target: str = "", script: Script | None = None) -> Outcome:
        """Run one step, and those that follow from it."""

        def run(sitting: Sitting) -> None:
            who = [sitting.ctx.named(name) if name else NOBODY for name in (actor, target)]
            sitting.at_once([Entry(call, who[0], who[1])])

        return self._scripted(call.step.key, run, Hands((), script))

    def _scripted(self, line: str, change: Callable[[Sitting], None], hands: Hands) -> Outcome:
        outcome = Outcome(self.act(line, change, hands))
        unused = {purpose: list(faces) for purpose, faces in hands.script.items() if faces}
        assert not unused, f"Never rolled: {unused}, in:\n{outcome.text}"
        return outcome

    def ask(self, actor: str, question: Callable[[Context], T]) -> T:
        """Return what a function of the context gives, with somebody as the actor. Nothing is changed."""
        ctx = self.sit().ctx
        with ctx.supposing(ctx.named(actor)):
            return question(ctx)

    def get(self, name: str, track: Track[T]) -> T:
        """Read a track of a combatant or a side."""
        sitting = self.sit()
        return sitting.ctx.get(_holder(sitting, name), track)

    def set(self, name: str, track: Track[T], value: T) -> None:
        """Write a track of a combatant or a side."""
        self.act(
            f"set {name} {track.name}", lambda sitting: sitting.ctx.set(_holder(sitting, name), track, value)
        )


def _holder(sitting: Sitting, name: str) -> Holder:
    return next((side for side in sitting.scene.sides if side.name == name), None) or sitting.ctx.named(name)


def with_installed(plugins: Iterable[Plugin]) -> Mapping[str, Plugin]:
    """Return the installed plugins, and some that need not be."""
    return ChainMap({plugin.name: plugin for plugin in plugins}, installed())  # type: ignore[arg-type]


def tiny_fight(
    rules: Iterable[str | Plugin],
    *sheets: dict[str, Any],
    seed: int = 0,
    script: Script | None = None,
    **keys: Any,
) -> TinyFight:
    """Open a fight between some sheets.

    Unless they say otherwise they are Ann, on the side "us", and Bob, Cid, Dot, Eve and so on, on the side
    "them". Other `keys` are the encounter's, such as `distance`. `script` is for the opening's dice.
    """
    rules = list(rules)
    combatants = [
        {"name": NAMES[number % len(NAMES)], "side": "them" if number else "us"} | sheet
        for number, sheet in enumerate(sheets)
    ]
    names = [rule if isinstance(rule, str) else rule.name for rule in rules]
    encounter = checked(Encounter, {"rules": names, "combatant": combatants} | keys, "")
    plugins = with_installed(rule for rule in rules if isinstance(rule, Plugin))
    return TinyFight.start(encounter, seed=seed, script=script, plugins=plugins)
