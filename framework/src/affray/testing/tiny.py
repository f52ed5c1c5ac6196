"""A tiny fight, so that a rule's test is a few lines."""

from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from affray.engine.contexts.base import Context
from affray.engine.contexts.events import RollRecord
from affray.engine.model.agenda import Call, Entry
from affray.engine.model.combatants import NOBODY, Holder
from affray.engine.model.encounter import Encounter, checked
from affray.engine.model.tracks import Track
from affray.engine.plugins.plugin import Plugin
from affray.table.commands import lines
from affray.table.dice_source import DiceSource, Script
from affray.table.fight import Fight
from affray.table.files.plugins import installed
from affray.table.loaded_fight import LoadedFight
from affray.table.reply import Reply

T = TypeVar("T")

NAMES = ("Ann", "Bob", "Cid", "Dot", "Eve", "Fay", "Gus", "Hal")


class Outcome:
    """The events, the text and the rolls of one line."""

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
    """A fight for tests, which can script dice, run one step, and read or set tracks."""

    def play(self, line: str, script: Script | None = None) -> Outcome:
        """Do a line. `script` gives faces by purpose, or by "NAME: PURPOSE", and all must be used."""
        text, faces = lines.split_dice(line)
        return self._scripted(line, lambda loaded: lines.run(loaded, text), DiceSource(faces, script))

    def run(self, call: Call, actor: str = "", target: str = "", script: Script | None = None) -> Outcome:
        """Run one step, and those that follow from it."""

        def run(loaded: LoadedFight) -> None:
            who = [loaded.ctx.named(name) if name else NOBODY for name in (actor, target)]
            loaded.at_once([Entry(call, who[0], who[1])])

        return self._scripted(call.step.key, run, DiceSource((), script))

    def _scripted(self, line: str, change: Callable[[LoadedFight], None], dice_source: DiceSource) -> Outcome:
        outcome = Outcome(self.act(line, change, dice_source))
        unused = {purpose: list(faces) for purpose, faces in dice_source.script.items() if faces}
        assert not unused, f"Never rolled: {unused}, in:\n{outcome.text}"
        return outcome

    def ask(self, actor: str, question: Callable[[Context], T]) -> T:
        """Return what a function of the context gives, with somebody as the actor. Nothing is changed."""
        ctx = self.load().ctx
        with ctx.supposing(ctx.named(actor)):
            return question(ctx)

    def get(self, name: str, track: Track[T]) -> T:
        """Read a track of a combatant or a side."""
        loaded = self.load()
        return loaded.ctx.get(_holder(loaded, name), track)

    def set(self, name: str, track: Track[T], value: T) -> None:
        """Write a track of a combatant or a side."""
        self.act(
            f"set {name} {track.name}", lambda loaded: loaded.ctx.set(_holder(loaded, name), track, value)
        )


def _holder(loaded: LoadedFight, name: str) -> Holder:
    return next((side for side in loaded.scene.sides if side.name == name), None) or loaded.ctx.named(name)


def with_installed(plugins: Iterable[Plugin]) -> Mapping[str, Plugin]:
    """Return the installed plugins, and some that need not be."""
    return ChainMap({plugin.name: plugin for plugin in plugins}, installed())  # type: ignore[arg-type]


def tiny_fight(
    rules: Iterable[str | Plugin],
    *sheets: Mapping[str, object],
    seed: int = 0,
    script: Script | None = None,
    **keys: object,
) -> TinyFight:
    """Open a fight between some sheets.

    Unless they say otherwise they are Ann, on the side "us", and Bob, Cid, Dot, Eve and so on, on the side
    "them". Other `keys` are the encounter's, such as `distance`. `script` is for the opening's dice.
    """
    rules = list(rules)
    combatants = [
        {"name": NAMES[number % len(NAMES)], "side": "them" if number else "us", **sheet}
        for number, sheet in enumerate(sheets)
    ]
    names = [rule if isinstance(rule, str) else rule.name for rule in rules]
    encounter = checked(Encounter, {"rules": names, "combatant": combatants} | keys, "")
    plugins = with_installed(rule for rule in rules if isinstance(rule, Plugin))
    return TinyFight.start(encounter, seed=seed, script=script, plugins=plugins)
