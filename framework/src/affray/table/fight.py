"""A fight, as the Python API, the command line and the tests all drive it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import islice, takewhile
from typing import Self

from affray.dice.generator import MAX_SEED, Generator, fresh_seed
from affray.engine.combat.rounds import open_fight
from affray.engine.contexts.questions import lacking
from affray.engine.model.encounter import Encounter
from affray.engine.model.scene import Scene
from affray.engine.model.state import State
from affray.engine.plugins.plugin import Plugin
from affray.errors import AffrayError
from affray.messages import message
from affray.spelling import fold, match
from affray.table.command_runner import CommandRunner
from affray.table.commands import corrections, explain, lines
from affray.table.commands.advancing import MAX_EVENTS
from affray.table.commands.words import verb_called
from affray.table.dice_source import DiceSource, Script
from affray.table.files.encounters import yet_to_load
from affray.table.history import replay
from affray.table.history.command_history import History, InMemoryHistory
from affray.table.history.stored import Snapshot, StoredFight
from affray.table.loaded_fight import LoadedFight
from affray.table.reply import Reply
from affray.table.views.documents import CombatantStatus, Status
from affray.table.views.narration import OutputLine, retracted
from affray.table.views.players import PlayersView
from affray.table.views.status import status_of
from affray.vocabulary import typed_word

REHEARSAL = message(
    "This fight is a rehearsal, and nothing in it reaches the roster. "
    '"affray fights resume N" goes back to one that counts.'
)

_CORRECTIONS = {
    "amend": corrections.read_amend,
    "change": corrections.read_change,
    "drop": corrections.read_drop,
}


class Fight:
    """A fight that takes typed lines. A line that fails changes nothing."""

    def __init__(self, history: History, plugins: Mapping[str, Plugin] | None = None) -> None:
        """Take up a fight that has begun. `plugins` stands in for those that are installed."""
        self.history = history
        self.runner = CommandRunner(plugins)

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
            raise AffrayError(message("A seed is a whole number from 0 to {most}.", most=MAX_SEED))
        fight = cls(InMemoryHistory(), plugins)
        scene, dice_source = Scene.from_encounter(encounter, fight.plugins), DiceSource(dice, script)
        if play:
            scene.require_opponents()
        loaded = LoadedFight(State(scene, fresh_seed() if seed is None else seed), dice_source)
        loaded.scene_changed, loaded.ctx.unattended = True, play
        loaded.announce_dropped_rules(scene.rulebook.plugins)
        open_fight(loaded.state)
        loaded.go("round")
        fight.runner.keep(fight.history, "start", loaded, [])
        if play:
            dice_source.policy.by_hand, dice_source.drawn = "", []
            fight.act("auto", lambda loaded: lines.run(loaded, "auto"), dice_source)
            if waits := StoredFight(fight.history.snapshot()).waits:
                raise lacking(waits[-1]["who"], waits[-1]["about"])
            if not (status := fight.status())["over"]:
                raise AffrayError(
                    message(
                        "The fight is not over after {round} rounds, and one run tells at most {most:,} events. "
                        'Lower max_rounds, or use "affray simulate", or "start" and then "auto".',
                        round=status["round"],
                        most=MAX_EVENTS,
                    )
                )
        dice_source.typed.refuse_leftovers()
        return fight

    @property
    def plugins(self) -> Mapping[str, Plugin]:
        """The plugins that the fight's `rules` are looked up in."""
        return self.runner.plugins

    def do(
        self, line: str, dice: Iterable[int] = (), *, seed: int | None = None, at: str | None = None
    ) -> Reply:
        """Do one table line.

        `dice` are real dice, in the order that they are asked for. A `seed` replaces the fight's own.
        `at` is the `version` in the status that the line was meant for: if the fight has moved on, it is refused.
        """
        text, faces = lines.split_dice(line)
        dice_source = DiceSource(faces := [*faces, *dice])
        verb, *words = (text := text or ("roll" if faces else "help")).split()
        history, verb = self.history, verb_called(verb)
        if verb in ("why", "help", "history"):
            dice_source.typed.refuse_leftovers()
            with history.reading():
                if verb == "help":
                    return explain.help_(self.load(dice_source), words)
                return explain.why(history, words) if verb == "why" else explain.history(history, words)

        def run(loaded: LoadedFight) -> None:
            if seed is not None:
                loaded.state.generator = Generator(seed)
            lines.run(loaded, text)

        with history.writing():
            self._refuse_if_stale(at)
            if verb in ("undo", "redo", *_CORRECTIONS):
                dice_source.typed.refuse_leftovers()
                if verb not in _CORRECTIONS:
                    return self._move(verb, words)
                return replay.correct(history, text, _CORRECTIONS[verb](history, words), self._replay)
            first = self.add_loaded_rules() if verb != "load" else []
            reply = self.runner.act(history, lines.with_dice(text, faces), run, dice_source)
            return reply._replace(first=(*first, *self._rehearsal_note()))

    def correct(
        self, line: str, read: Callable[[History], replay.Correction], *, at: str | None = None
    ) -> Reply:
        """Make a correction that no typed line can name. `line` is what the history calls it."""
        with self.history.writing():
            self._refuse_if_stale(at)
            return replay.correct(self.history, line, read(self.history), self._replay)

    def _refuse_if_stale(self, at: str | None) -> None:
        if at is not None and at != self.version():
            raise StaleError(message("The fight has moved on since you last saw it. Nothing was done."))

    def add_loaded_rules(self) -> list[OutputLine]:
        """Add to the rules the files loaded since the fight began. Use it within `history.writing`."""
        told: list[OutputLine] = []
        for name in yet_to_load(self.history.snapshot()["encounter"]["rules"], self.plugins):
            line = "load " + name
            told += self.runner.act(self.history, line, partial(lines.run, line=line), DiceSource()).told()
        return told

    def as_loaded(self) -> Snapshot:
        """Return the fight as the next line will find it, with the user's own rules. Nothing is stored."""
        with self.history.reading():
            copy = Fight(InMemoryHistory(self.history.snapshot()), self.plugins)
        copy.add_loaded_rules()
        return copy.history.snapshot()

    def _rehearsal_note(self) -> list[OutputLine]:
        if not self.history.rehearsal:
            return []
        everybody = set(map(fold, StoredFight(self.history.snapshot()).numbers))
        return [OutputLine("note", REHEARSAL)] * any(
            fold(name) in everybody for name in self.history.characters()
        )

    def act(
        self, line: str, change: Callable[[LoadedFight], None], dice_source: DiceSource | None = None
    ) -> Reply:
        """Make a change to the fight, and keep it as one command."""
        with self.history.writing():
            return self.runner.act(self.history, line, change, dice_source or DiceSource())

    def load(self, dice_source: DiceSource | None = None) -> LoadedFight:
        """Bring the fight into memory, as it was when it was last read."""
        return self.runner.load(self.history.snapshot(), dice_source or DiceSource())

    def look(self) -> LoadedFight:
        """Bring the fight into memory as it now stands, to ask what could be done in it."""
        with self.history.reading():
            return self.load()

    def _replay(self, history: History, text: str, dice_source: DiceSource) -> None:
        def line() -> str:
            return lines.with_dice(text, [die.face for die in dice_source.drawn if die.typed])

        self.runner.act(history, line, lambda loaded: lines.run(loaded, text), dice_source)

    def _move(self, verb: str, words: list[str]) -> Reply:
        if words:
            raise AffrayError(
                message(
                    'Nothing follows "{verb}". "drop N" takes out one earlier line.', verb=typed_word(verb)
                )
            )
        command = self.history.undo() if verb == "undo" else self.history.redo()
        if command is None:
            return Reply(
                [],
                (
                    OutputLine(
                        "note",
                        message(
                            "There is nothing to undo." if verb == "undo" else "There is nothing to redo."
                        ),
                    ),
                ),
            )
        done = OutputLine(
            "note", message("Undone: {line}" if verb == "undo" else "Redone: {line}", line=command.line)
        )
        events = command.events
        told = Reply(events, since=(events[0]["round"], "") if events else None).told(rolls=verb == "redo")
        if verb == "redo":
            return Reply(events, (done, *told))
        gone = [retracted(line) for line in told if line.style == "event"]
        more = (
            [OutputLine("was", message("… and {number} more.", number=len(gone) - 4))]
            if len(gone) > 5
            else []
        )
        return Reply([], (done, *islice(gone, 4 if more else 5), *more))

    def version(self) -> str:
        """Return a text that changes with every line. Use it within `history.reading`."""
        return f"{self.history.head}/{self.history.last()}"

    def status(self, *, players: bool = False) -> Status:
        """Return where the fight stands, as `affray status --json` prints it, or as the `players` may see it."""
        with self.history.reading():
            snapshot = self.history.snapshot()
            return (
                PlayersView(snapshot).status()
                if players
                else status_of(snapshot) | {"version": self.version(), "rehearsal": self.history.rehearsal}
            )

    def log(self, *, players: bool = False, last: int | None = None) -> Reply:
        """Return all that has happened, or the `last` few events. Print it for the narration."""
        with self.history.reading():
            events = self.history.latest()
            if not players:
                return Reply(list(islice(events, last))[::-1])
            view = PlayersView(self.history.snapshot())
            return Reply(view.events(list(islice(filter(view.hears, events), last))[::-1]))

    def report(self, *, whole: bool = False, peek: bool = False) -> tuple[Reply, Status]:
        """Return what the players have not been told since the last report, and the status that they may see."""
        with self.history.writing():
            news = self._news(whole)
            if not peek:
                self.history.mark_reported(self.history.head)
            return news

    def _news(self, whole: bool) -> tuple[Reply, Status]:
        history = self.history
        view, told = PlayersView(history.snapshot()), 0 if whole else history.reported
        news = list(takewhile(lambda link: link.number > told, history.story()))
        # What was posted, and has since been undone or played otherwise.
        still = next((link.number for link in history.story() if link.number <= told), 0)
        stale = list(takewhile(lambda link: link.number > still, history.story(told)))
        was, now = (
            view.events(
                event for link in links[::-1] for event in link.command.events if "detail" not in event
            )
            for links in (stale, news)
        )
        changes = list(replay.compared(was, now)) if was else [([], now)]
        reply = Reply([event for _, events in changes for event in events])
        if taken_back := [line for gone, _ in changes for line in gone]:
            heading = OutputLine("note", message("A correction to the last report:"))
            reply = reply._replace(notes=(heading, *taken_back, *reply.told()))
        return reply, view.status()

    @contextmanager
    def reporting(self, *, whole: bool = False) -> Iterator[tuple[Reply, Status]]:
        """Give a report, and count it as posted only if the block that writes it out ends well."""
        with self.history.reading():
            head, news = self.history.head, self._news(whole)
        yield news
        with self.history.writing():
            self.history.mark_reported(head)

    def __getitem__(self, name: str) -> CombatantStatus:
        """Return one combatant's part of the status."""
        combatants = {who["name"]: who for who in self.status()["combatants"]}
        return combatants[match(name, combatants, message("combatant"))]

    @property
    def winner(self) -> str | None:
        """The side that has won, if one has."""
        winner: str | None = self.status()["winner"]
        return winner


class StaleError(AffrayError):
    """A line was meant for a state that the fight has left."""
