"""A plugin: the object that an entry point names, on which everything else is declared."""

import sys
from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from affray.engine.combat.cross_system import Soldier
from affray.engine.contexts.events import Wording
from affray.engine.model.agenda import Clock, Step
from affray.engine.model.tracks import Boxes, Track
from affray.engine.plugins.creature_sources import Listings, Reader
from affray.engine.plugins.rule import Rule
from affray.engine.plugins.sheets import Model, Sheet
from affray.errors import PluginError
from affray.messages import constant, domain_of, message

if TYPE_CHECKING:
    from affray.engine.contexts.base import Context

P = ParamSpec("P")
T = TypeVar("T")
C = TypeVar("C", bound=type)

API = 1
"""Goes up when a change would break plugins."""


class Plugin:
    """A system, which owns a kind of sheet, or a module, which changes or adds rules.

    It holds declarations only. Nothing in it is active until an encounter lists it in `rules`.
    """

    def __init__(
        self,
        name: str,
        summary: str = "",
        *,
        api: int = API,
        requires: Iterable[str] = (),
        sheet: type[Sheet] | None = None,
        part: type[Sheet] | None = None,
        options: type[Model] | None = None,
        soldier: Soldier | None = None,
        defers: bool = False,
        demo: Path | tuple[Path, ...] = (),
        commands: str = "",
        kinds: Iterable[str] = (),
        saves: Iterable[str] = (),
        bestiary: Listings | None = None,
        handles_disabling: bool = False,
    ) -> None:
        """Declare a plugin.

        `api` is the version of this API that it was written for. `requires` names the plugins that it builds
        on. Its rules apply to combatants of its own system and of theirs or, if there is none, to everybody.
        A `sheet` makes it a system. A `part` is read from the keys under its name in each combatant, and
        `options` from `[options.NAME]`. A system that gives its ordinary `soldier` can fight other games. One
        that `defers` is not the default beside another. `demo` is an encounter file for `affray demo`; any
        further ones may need other plugins. `commands` names a Typer application, as "package.module:app",
        for look-ups under its name. `kinds` are kinds of blow of its own, which the line `hurt` then takes.
        `saves` are what a form offers a save against, for the hook `save`.
        A `Bestiary` has sheets that an encounter can take by name. One that `handles_disabling` has rules of
        its own for its combatants who bear one of its conditions that `disables`: the host leaves them their turns.
        """
        self.module: str = sys._getframe(1).f_globals.get("__name__", "")
        self.file = sys._getframe(1).f_code.co_filename
        self.in_a_package = bool(sys._getframe(1).f_globals.get("__package__"))
        self.domain = domain_of(sys._getframe(1).f_globals)
        """The name of its catalogue of translations, which has all the texts that it declares."""
        self.name = name
        self.summary = self._text(summary)
        self.api = api
        self.requires = (requires,) if isinstance(requires, str) else tuple(requires)
        self.sheet = sheet
        self.part = part
        self.options = options
        self.soldier = soldier
        self.defers = defers
        self.demos = (demo,) if isinstance(demo, Path) else demo
        self.commands = commands
        self.bestiary = bestiary
        self.handles_disabling = handles_disabling
        self.kinds = (kinds,) if isinstance(kinds, str) else tuple(kinds)
        self.saves = tuple(map(self._text, saves))
        self.health: Track[int] | None = None
        self.rules: dict[str, Rule] = {}
        self.tracks: dict[str, Track[Any]] = {}
        self.steps: dict[str, Step[Any]] = {}
        self.values: dict[str, type] = {}
        self.wordings: dict[str, Wording] = {}
        self.readers: list[Reader] = []
        self.panels: dict[str, Boxes] = {}

    def _text(self, text: str) -> str:
        return text and constant(self.domain, text)

    def _declare(self, known: dict[str, Any], key: str, declared: T) -> T:
        if key in known:
            raise PluginError(message('The plugin {name} declares "{key}" twice.', name=self.name, key=key))
        known[key] = declared
        return declared

    def rule(
        self,
        name: str,
        summary: str,
        *,
        topic: str | tuple[str, ...] = (),
        essential: bool = False,
        ordering: bool = False,
        any_system: bool = False,
        clock: Clock | None = None,
    ) -> Rule:
        """Declare a named rule, with one sentence for `affray rules`.

        Of the rules on one `topic`, only the latest in the encounter's `rules` is active. An `essential`
        rule cannot be disabled unless another settles its topic. An `ordering` rule changes who acts when,
        and is suspended while an unrelated plugin orders the round. `any_system` applies it to everybody.
        A rule that answers `initiative` gives its `clock`.
        """
        topics = tuple(
            constant(self.domain, each) for each in ((topic,) if isinstance(topic, str) else topic)
        )
        rule = Rule(
            self,
            f"{self.name}.{name}",
            self._text(summary),
            topics,
            essential,
            ordering,
            any_system,
            clock or Clock(),
        )
        return self._declare(self.rules, rule.name, rule)

    def track(
        self,
        name: str,
        default: T,
        *,
        shown: bool = False,
        out_of: Track[int] | None = None,
        health: bool = False,
        each_round: bool = False,
        lasting: bool = False,
        troops: bool = False,
        fatal: bool = False,
    ) -> Track[T]:
        """Declare a track. Its default sets its type: a whole number, a flag, `NOBODY` or another value.

        A `shown` track is in `status`, as a gauge if it is `out_of` another. A system's `health` is the
        number that the tactic `weakest` seeks the least of. An `each_round` track goes back to its default as
        a round begins. A `lasting` one, such as a wound, goes with a campaign's character to the next fight.
        A gauge of `troops` takes the place of health in the `status` of those who have it.
        One who is down with a `fatal` number above 0 dies unless tended.
        `simulate` counts them as dead if their side is beaten.
        """
        label = self._text(name) if shown else name
        track = Track(
            self.name, label, default, shown, out_of, each_round, lasting=lasting, troops=troops, fatal=fatal
        )
        if health:
            self.health = track  # type: ignore[assignment]
        self._declare(self.tracks, track.key, track)
        return track

    def condition(
        self,
        name: str,
        *,
        each_round: bool = False,
        lasting: bool = False,
        disables: bool = False,
        fleeting: bool = False,
        fatal: bool = False,
    ) -> Track[int]:
        """Declare a condition, such as "prone", for `inflict`, `lift` and `ctx.has`. It is in `status`.

        It goes with a campaign's character to the next fight if it is `lasting`, or has rounds left to run.
        A `fleeting` one, such as surprise, never does.
        One that `disables` costs its bearer their turns, whatever their game. `fatal` is as for `track`.
        """
        track = Track(
            self.name,
            self._text(name),
            0,
            each_round=each_round,
            condition=True,
            lasting=lasting,
            disables=disables,
            fleeting=fleeting,
            fatal=fatal,
        )
        self._declare(self.tracks, track.key, track)
        return track

    def boxes(
        self,
        title: str,
        rows: Mapping[str, Mapping[str, tuple[Track[int], int]]],
        *,
        grave: Iterable[str] = (),
    ) -> None:
        """Show tracks in `status` as tick boxes: by row and column, a track and its number of boxes.

        A tick makes somebody look hurt or, in a row or a column that is `grave`, badly hurt.
        """
        labelled = {
            self._text(row): {self._text(column): cell for column, cell in cells.items()}
            for row, cells in rows.items()
        }
        self._declare(self.panels, title, Boxes(self._text(title), labelled, tuple(grave)))

    def step(
        self, *, always: bool = False, label: str = ""
    ) -> "Callable[[Callable[Concatenate[Context, P], None]], Step[P]]":
        """Declare a step. Its arguments, like the values of tracks, are immutable and storable.

        Storable are None, flags, numbers, text, tuples and frozen sets of them, the host's values, calls
        of steps, tracks, and classes marked with `Plugin.value`.

        A step on the agenda is skipped if its actor is no longer standing as its tick begins, unless it
        is to run `always`. Those also run while time passes between fights. With a `label`, such as
        "{actor} casts {0}", it shows on the timeline while it waits.
        """

        def register(function: "Callable[Concatenate[Context, P], None]") -> Step[P]:
            step: Step[P] = Step(self.name, function, always, self._text(label))
            self._declare(self.steps, step.key, step)
            return step

        return register

    def value(self, cls: C) -> C:
        """Make a `NamedTuple` or an `Enum` storable."""
        self._declare(self.values, f"{self.name}.{cls.__name__}", cls)
        return cls

    def reader(self, reader: Reader) -> Reader:
        """Declare the function that `affray import` gives a file's text to. It yields nothing for another game's."""
        self.readers.append(reader)
        return reader

    def wording(
        self,
        kind: str,
        template: str,
        *,
        aside: str = "",
        secret: bool = False,
        public: Iterable[str] = (),
        vague: str | None = None,
        several: str = "",
        detail: bool = False,
        notable: bool = False,
        summed: bool = False,
        adds_up: Iterable[str] = (),
        item: str = "",
    ) -> Wording:
        """Declare a kind of event, as a sentence to read aloud: "{actor} misses {target}."

        `{actor}` and `{target}` are the step's, and `ctx.say` gives the rest. The template is
        written as for `message`. The `aside` and a `secret` event are for the game master.

        When a sentence is about a foe, the players hear only its `{amount}` and the figures that are `public`.
        Give them a `vague` sentence that does without the others, or an empty one to tell them nothing.

        With `several`, such as "{actor} fall asleep.", like events in a row are told in one sentence: its first
        field is then a list. A `detail` is working, which `why` and the full log show, and `--brief` does not.
        A `notable` event is still told when a crowd's attacks are summed up in one sentence.
        What is `summed` comes by the dozen in a battle, and only `why` tells it. Events in a row that differ
        only in the fields of `adds_up` are told once, with their totals. With an `item`, such as
        "{actor} ({number})", `several` is only for a brief telling, and lists those items.
        """
        fields = (public,) if isinstance(public, str) else tuple(public)
        text, key = self._text, f"{self.name}.{kind}"
        wording = Wording(
            key,
            text(template),
            text(aside),
            secret,
            fields,
            vague and text(vague),
            text(several),
            detail,
            notable,
            summed,
            tuple(adds_up),
            text(item),
        )
        return self._declare(self.wordings, kind, wording)

    def __repr__(self) -> str:
        return f"Plugin({self.name!r})"

    def __copy__(self) -> "Plugin":
        """Share the declarations. By `__reduce__`, a copy would be this very plugin."""
        twin = object.__new__(Plugin)
        vars(twin).update(vars(self))
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        """Go to another process by name, as a function does."""
        return _declared_in, (self.module, self.name)


def _declared_in(module: str, name: str) -> Plugin:
    declared = vars(import_module(module)).values()
    return next(each for each in declared if isinstance(each, Plugin) and each.name == name)
