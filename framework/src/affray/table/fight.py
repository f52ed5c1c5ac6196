"""A fight, as the Python API, the command line and the tests all drive it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

from affray.dice.generator import MAX_SEED, Generator, fresh_seed
from affray.engine.encounter import Encounter
from affray.engine.events import Event
from affray.engine.plugin import Plugin
from affray.engine.questions import lacking
from affray.engine.rounds import open_fight
from affray.engine.runner import blaming
from affray.engine.scene import Scene
from affray.engine.state import State
from affray.engine.tracks import ORDER
from affray.errors import AffrayError
from affray.spelling import fold, match
from affray.table import asking, lines
from affray.table.hands import Hands, Script
from affray.table.history import Command, History, Memory, changes
from affray.table.loading import installed
from affray.table.narration import Told
from affray.table.orders import describe
from affray.table.reply import Reply
from affray.table.sitting import Sitting
from affray.table.snapshot import SCENE_KEYS, Snapshot, dump_scene, dump_state, load_scene, load_state
from affray.table.status import status_of


class Fight:
    """One fight. Each line is done whole or not at all."""

    def __init__(self, history: History, plugins: Mapping[str, Plugin] | None = None) -> None:
        """Take up a fight that has begun. `plugins` stands in for those that are installed."""
        self.history = history
        self._plugins = plugins
        self._cast: tuple[Snapshot, Scene, Snapshot] | None = None

    @classmethod
    def start(
        cls,
        encounter: Encounter,
        *,
        seed: int | None = None,
        dice: Iterable[int] = (),
        script: Script | None = None,
        plugins: Mapping[str, Plugin] | None = None,
        play: bool = False,
    ) -> Self:
        """Open a fight, in memory: hit points are rolled, and the first round is next.

        With `play`, go on to the end by the combatants' tactics.
        """
        if seed is not None and not 0 <= seed <= MAX_SEED:
            raise AffrayError(f"A seed is a whole number from 0 to {MAX_SEED}.")
        fight = cls(Memory(), plugins)
        scene = Scene.cast(encounter, fight.plugins)
        if play:
            scene.require_opponents()
        hands = Hands(dice, script)
        sitting = Sitting(State(scene, fresh_seed() if seed is None else seed), hands)
        sitting.recast, sitting.ctx.unattended = True, play
        open_fight(sitting.state)
        sitting.go("round")
        fight._keep("start", sitting, {}, {}, last=not play)
        if play:
            hands.by_hand = ""
            fight.act("auto", lambda sitting: lines.run(sitting, "auto"), hands)
            if waits := fight.history.snapshot()["waits"]:
                raise lacking(waits[-1]["who"], waits[-1]["about"])
        return fight

    @property
    def plugins(self) -> Mapping[str, Plugin]:
        """The plugins that the fight's `rules` are looked up in."""
        if self._plugins is None:
            self._plugins = installed()
        return self._plugins

    def do(self, line: str, dice: Iterable[int] = (), *, seed: int | None = None) -> Reply:
        """Do one table line.

        `dice` are real dice, in the order that they are asked for. A `seed` replaces the fight's own.
        """
        (text, faces), dice = lines.split_dice(line), list(dice)
        hands = Hands([*faces, *dice])

        def run(sitting: Sitting) -> None:
            if seed is not None:
                sitting.state.generator = Generator(seed)
            lines.run(sitting, text or verb)

        verb, *words = text.split() or ["roll" if hands.typed else "help"]
        if fold(verb) not in ("undo", "redo", "why", "help"):
            typed = " ".join(line.split()) + (f" = {' '.join(map(str, dice))}" if dice else "")
            return self.act(typed.lstrip(" ="), run, hands)
        hands.typed.refuse_leftovers()
        if fold(verb) in ("undo", "redo"):
            return self._move(fold(verb), words)
        with self.history.reading():
            if fold(verb) == "why":
                return asking.why(self.history, words)
            return asking.help_(self.sit(hands)[0], words)

    def act(self, line: str, change: Callable[[Sitting], None], hands: Hands | None = None) -> Reply:
        """Make a change to the fight, and keep it as one command."""
        with self.history.writing():
            before = self.history.snapshot()
            sitting, strays = self.sit(hands or Hands(), forgiving=fold(line) == "again")
            since = next(((each["round"], each["when"]) for each in self._latest()), (0, ""))
            try:
                change(sitting)
                self._keep(line, sitting, before, strays)
            finally:
                if sitting.recast:
                    self._cast = None
        return Reply(sitting.ctx.events, (Told("note", sitting.message),) if sitting.message else (), since)

    def sit(self, hands: Hands, *, forgiving: bool = False) -> tuple[Sitting, Snapshot]:
        """Bring the fight into memory. Also return the stored tracks that its plugins no longer declare."""
        snapshot = self.history.snapshot()
        cast = {key: value for key, value in snapshot.items() if key.startswith(SCENE_KEYS)}
        if self._cast is None or self._cast[0] != cast:
            scene = load_scene(snapshot, self.plugins)
            with blaming(scene.rulebook):
                self._cast = (cast, scene, dump_scene(scene))
        state, strays, gone = load_state(snapshot, self._cast[1])
        if gone and not forgiving:
            raise AffrayError(
                f"This round waits on {gone[0]}, which its plugin no longer has. "
                'The line "again" begins the round again, with everybody as they now are.'
            )
        return Sitting(state, hands, snapshot.get("waits", ())), strays

    def _keep(
        self, line: str, sitting: Sitting, before: Snapshot, strays: Snapshot, *, last: bool = True
    ) -> None:
        if last:
            sitting.hands.typed.refuse_leftovers()
        sitting.announce_the_end()
        state = sitting.state
        with blaming(state.scene.rulebook):
            scene = dump_scene(sitting.scene) if sitting.recast or not self._cast else self._cast[2]
            after = scene | strays | dump_state(state) | {"waits": sitting.waits}
        after |= {f"order/{who.id}": describe(order) for who, order in state.tracks[ORDER].items() if order}
        effects = changes(before, after)
        if effects or sitting.ctx.events:
            self.history.append(Command(line, effects, sitting.ctx.events, sitting.ctx.drawn), after)

    def _latest(self) -> Iterable[Event]:
        return (event for command in self.history.backwards() for event in reversed(command.events))

    def _move(self, verb: str, words: list[str]) -> Reply:
        if words:
            raise AffrayError(f'Nothing follows "{verb}".')
        with self.history.writing():
            command = self.history.undo() if verb == "undo" else self.history.redo()
        if command is None:
            return Reply([], (Told("note", f"There is nothing to {verb}."),))
        done = Told("note", f"{verb.capitalize()}ne: {command.line}")
        if verb == "undo":
            return Reply([], (done,))
        return Reply(command.events, (done, *Reply(command.events).told()))

    def status(self) -> dict[str, Any]:
        """Return where the fight stands, as `affray status --json` prints it."""
        with self.history.reading():
            return status_of(self.history.snapshot())

    def log(self) -> Reply:
        """Return all that has happened. Print it for the narration."""
        with self.history.reading():
            return Reply(list(self._latest())[::-1])

    def __getitem__(self, name: str) -> dict[str, Any]:
        """Return one combatant's part of the status."""
        combatants: dict[str, dict[str, Any]] = {who["name"]: who for who in self.status()["combatants"]}
        return combatants[match(name, combatants, "combatant")]

    @property
    def winner(self) -> str | None:
        """The side that has won, if one has."""
        winner: str | None = self.status()["winner"]
        return winner
