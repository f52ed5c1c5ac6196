"""Between a history and the engine: brings a fight into memory, and keeps what a line has made of it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial
from typing import Any

from affray.engine.plugin import Plugin
from affray.engine.roster import Combatant
from affray.engine.runner import blaming
from affray.engine.scene import Scene
from affray.engine.tracks import ORDER, SHOWN_ORDER
from affray.engine.tweaks import Tweak
from affray.engine.values import Order
from affray.errors import AffrayError
from affray.spelling import fold
from affray.table.discovery import installed
from affray.table.hands import Hands
from affray.table.history import Command, History, changes
from affray.table.narration import Told, sentence
from affray.table.numbering import number_for_players
from affray.table.orders import describe, involved
from affray.table.replaying import spare_in, with_spare
from affray.table.reply import Reply
from affray.table.sitting import Sitting
from affray.table.snapshot import SCENE_KEYS, Snapshot, dump_scene, dump_state, load_scene, load_state
from affray.table.summary import summarised


class Desk:
    """Keeps the scene from line to line, since reading sheets is what takes time. The state is read afresh."""

    def __init__(self, plugins: Mapping[str, Plugin] | None) -> None:
        self._plugins = plugins
        self._cast: tuple[Snapshot, Scene, Snapshot] | None = None

    @cached_property
    def plugins(self) -> Mapping[str, Plugin]:
        """Those given, or else those installed."""
        return installed() if self._plugins is None else self._plugins

    def sit(self, snapshot: Snapshot, hands: Hands, *, forgiving: bool = False) -> Sitting:
        """Bring a fight into memory."""
        cast = {key: value for key, value in snapshot.items() if key.startswith(SCENE_KEYS)}
        if self._cast is None or self._cast[0] != cast:
            with _whole():
                scene = load_scene(snapshot, self.plugins)
            with blaming(scene.rulebook):
                self._cast = (cast, scene, dump_scene(scene))
        with _whole():
            state, strays, gone = load_state(snapshot, self._cast[1])
        if gone and not forgiving:
            raise AffrayError(
                f"This round waits on {gone[0]}, which its plugin no longer has. "
                'The line "again" begins the round again, with everybody as they now are.'
            )
        sitting = Sitting(state, hands, snapshot.get("waits", ()))
        sitting.strays, sitting.passed, sitting.installed = strays, list(snapshot["passed"]), self.plugins
        return sitting

    def act(
        self, history: History, line: str | Callable[[], str], change: Callable[[Sitting], None], hands: Hands
    ) -> Reply:
        """Make a change, and add it to the history as one command."""
        sitting = self.sit(
            history.snapshot(), hands, forgiving=isinstance(line, str) and fold(line) == "again"
        )
        since = next(((event["round"], event["when"]) for event in history.latest()), (0, ""))
        sitting.from_roster, sitting.on_roster = (
            partial(history.from_roster, plugins=self.plugins),
            history.on_roster,
        )
        sitting.characters = history.characters
        tweaks = list(hands.tweaks)
        if hands.spare is None:
            hands.spare = spare_in(history.snapshot())
        try:
            change(sitting)
            _refuse_leftovers(sitting)
            self.keep(history, sitting.alias or (line if isinstance(line, str) else line()), sitting, tweaks)
        finally:
            if sitting.recast:
                self._cast = None
        notes = (Told("note", sitting.message),) if sitting.message and not sitting.ctx.events else ()
        return Reply(sitting.ctx.events, notes, since, partial(summarised, sitting))

    def keep(self, history: History, line: str, sitting: Sitting, tweaks: list[Tweak]) -> None:
        """Add what has been done to the history, unless that is nothing."""
        sitting.announce_the_end()
        number_for_players(sitting, opening=not history.snapshot())
        state = sitting.state
        with blaming(state.scene.rulebook):
            scene = dump_scene(sitting.scene) if sitting.recast or not self._cast else self._cast[2]
            after: Snapshot = (
                scene
                | sitting.strays
                | dump_state(state)
                | {"waits": sitting.waits, "passed": sitting.passed}
            )
        for who, order in state.tracks[ORDER].items():
            if order and isinstance(who, Combatant):
                after[f"order/{who.id}"] = shown = _shown(sitting, who, order)
                for known in state.read(who, SHOWN_ORDER):
                    shown["known"] = known and _shown(sitting, who, known)
        after = with_spare(after, sitting.hands.spare or [])
        effects = changes(history.snapshot(), after)
        if effects or sitting.ctx.events:
            history.append(Command(line, effects, sitting.ctx.events, sitting.hands.drawn, tweaks), after)


def _refuse_leftovers(sitting: Sitting) -> None:
    """Refuse a line whose dice were not all needed, and show why not."""
    try:
        sitting.hands.refuse_leftovers()
    except AffrayError as error:
        told = [sentence(event).text for event in sitting.ctx.events if event["template"]][:2]
        raise AffrayError(
            " ".join([str(error), *["The line would come to this:"] * bool(told), *told])
        ) from None


def _shown(sitting: Sitting, who: Combatant, order: Order) -> dict[str, Any]:
    return {
        "text": describe(order, sitting.scene.rulebook.actions[who.system]),
        "involves": [each.id for each in involved(sitting, who, order)],
    }


@contextmanager
def _whole() -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, AssertionError) as error:
        if isinstance(error, AffrayError):
            raise
        raise AffrayError(
            "The stored fight is damaged at this point, and can be read but not played on."
        ) from error
