"""Runs one command: loads the fight from its history, makes the change, and stores the difference."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial

from affray.engine.contexts.roll_overrides import RollOverride
from affray.engine.model.combatants import Combatant
from affray.engine.model.scene import Scene
from affray.engine.model.tracks import ORDER, SHOWN_ORDER
from affray.engine.model.values import Order
from affray.engine.plugins.plugin import Plugin
from affray.engine.runner import blaming
from affray.errors import AffrayError
from affray.messages import joined, message
from affray.table.commands.orders import describe, involved
from affray.table.commands.words import verb_called
from affray.table.dice_source import DiceSource
from affray.table.files.plugins import installed
from affray.table.history.command_history import Command, History, changes
from affray.table.history.replay_dice import spare_in, with_spare
from affray.table.history.snapshot import SCENE_KEYS, dump_scene, dump_state, load_scene, load_state
from affray.table.history.stored import Snapshot, StoredFight, StoredOrder
from affray.table.loaded_fight import LoadedFight
from affray.table.ordinary_actions import mark_ordinary_actions
from affray.table.pending import PendingQuestion
from affray.table.reply import Reply
from affray.table.views.narration import OutputLine, sentence
from affray.table.views.numbering import number_for_players


class CommandRunner:
    """Keeps the scene from line to line, since reading sheets is what takes time. The state is read afresh."""

    def __init__(self, plugins: Mapping[str, Plugin] | None) -> None:
        self._plugins = plugins
        self._cast: tuple[Snapshot, Scene, Snapshot] | None = None

    @cached_property
    def plugins(self) -> Mapping[str, Plugin]:
        """Those given, or else those installed."""
        return installed() if self._plugins is None else self._plugins

    def load(self, snapshot: Snapshot, dice_source: DiceSource, *, forgiving: bool = False) -> LoadedFight:
        """Bring a fight into memory."""
        cast = {key: value for key, value in snapshot.items() if key.startswith(SCENE_KEYS)}
        if self._cast is None or self._cast[0] != cast:
            with _whole():
                scene = load_scene(snapshot, self.plugins)
            with blaming(scene.rulebook):
                self._cast = (cast, scene, dump_scene(scene))
        with _whole():
            state, undeclared_tracks, gone = load_state(snapshot, self._cast[1])
            waits = [PendingQuestion.load(wait, state.scene) for wait in StoredFight(snapshot).waits]
        if gone and not forgiving:
            raise AffrayError(
                message(
                    'This round waits on {gone}, which its plugin no longer has. The line "again" begins the '
                    "round again, with everybody as they now are.",
                    gone=gone[0],
                )
            )
        loaded = LoadedFight(state, dice_source, waits)
        loaded.undeclared_tracks, loaded.passed, loaded.installed = (
            undeclared_tracks,
            list(snapshot["passed"]),
            self.plugins,
        )
        return loaded

    def act(
        self,
        history: History,
        line: str | Callable[[], str],
        change: Callable[[LoadedFight], None],
        dice_source: DiceSource,
    ) -> Reply:
        """Make a change, and add it to the history as one command."""
        loaded = self.load(
            history.snapshot(), dice_source, forgiving=isinstance(line, str) and verb_called(line) == "again"
        )
        since = next(((event["round"], event["when"]) for event in history.latest()), (0, ""))
        loaded.from_roster, loaded.on_roster = (
            partial(history.from_roster, plugins=self.plugins),
            history.on_roster,
        )
        loaded.characters = history.characters
        overrides = list(dice_source.overrides)
        if dice_source.spare is None:
            dice_source.spare = spare_in(history.snapshot())
        try:
            change(loaded)
            _refuse_leftovers(loaded)
            self.keep(history, loaded.alias or (line if isinstance(line, str) else line()), loaded, overrides)
        finally:
            if loaded.scene_changed:
                self._cast = None
        notes = (OutputLine("note", loaded.message),) if loaded.message and not loaded.ctx.events else ()
        return Reply(loaded.ctx.events, notes, since)

    def keep(self, history: History, line: str, loaded: LoadedFight, overrides: list[RollOverride]) -> None:
        """Add what has been done to the history, unless that is nothing."""
        loaded.announce_the_end()
        mark_ordinary_actions(loaded)
        number_for_players(loaded, opening=not history.snapshot())
        state = loaded.state
        with blaming(state.scene.rulebook):
            scene = dump_scene(loaded.scene) if loaded.scene_changed or not self._cast else self._cast[2]
            after: Snapshot = (
                scene
                | loaded.undeclared_tracks
                | dump_state(state)
                | {"waits": [wait.stored() for wait in loaded.waits], "passed": loaded.passed}
            )
        for who, order in state.tracks[ORDER].items():
            if order and isinstance(who, Combatant):
                after[f"order/{who.id}"] = shown = _shown(loaded, who, order)
                for known in state.read(who, SHOWN_ORDER):
                    shown["known"] = known and _shown(loaded, who, known)
        after = with_spare(after, loaded.dice_source.spare or [])
        effects = changes(history.snapshot(), after)
        if effects or loaded.ctx.events:
            history.append(
                Command(line, effects, loaded.ctx.events, loaded.dice_source.drawn, overrides), after
            )


def _refuse_leftovers(loaded: LoadedFight) -> None:
    """Refuse a line whose dice were not all needed, and show why not."""
    try:
        loaded.dice_source.refuse_leftovers()
    except AffrayError as error:
        told = [sentence(event).text for event in loaded.ctx.events if event["template"]][:2]
        raise AffrayError(
            joined([str(error), *[message("The line would come to this:")] * bool(told), *told], " ")
        ) from None


def _shown(loaded: LoadedFight, who: Combatant, order: Order) -> StoredOrder:
    return {
        "text": describe(loaded.ctx, who, order),
        "involves": [each.id for each in involved(loaded, who, order)],
    }


@contextmanager
def _whole() -> Iterator[None]:
    try:
        yield
    except (LookupError, TypeError, ValueError, AttributeError, AssertionError) as error:
        if isinstance(error, AffrayError):
            raise
        raise AffrayError(
            message("The stored fight is damaged at this point, and can be read but not played on.")
        ) from error
