"""A fight loaded into memory while one command runs. It runs steps, and keeps the questions that they stop for."""

from collections.abc import Callable, Collection, Iterable, Mapping

from affray.dice.typed import TypedDice
from affray.engine.combat.turns import take_turn
from affray.engine.contexts.base import Context
from affray.engine.contexts.events import Wording
from affray.engine.contexts.interactive import InteractiveContext
from affray.engine.contexts.questions import Question, StopToAsk
from affray.engine.contexts.roll_overrides import RollOverride
from affray.engine.interventions import drop_steps_of_the_fallen, put_first, put_in_place_of
from affray.engine.model.agenda import Entry
from affray.engine.model.codec import Codec, Json
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.state import State
from affray.engine.model.supplies import counted
from affray.engine.model.tracks import HIDDEN
from affray.engine.plugins.host import HOST
from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.sheets import Table
from affray.engine.runner import Until, blaming, finish, is_over, play, winner
from affray.messages import joined
from affray.table.dice_source import DiceSource
from affray.table.pending import BegunTurn, HeldDice, PendingQuestion, Resumption

WON = HOST.wording("won", "Victory for {side}, in round {round}.", public="round")
NOBODY_LEFT = HOST.wording("nobody_left", "Nobody is left standing: a draw, in round {round}.")
STALEMATE = HOST.wording("stalemate", "Nobody has won after {round:round|rounds}: a draw.")
USED_UP = HOST.wording("used_up", "{who} has used up: {items}.", vague="")
DROPS = HOST.wording(
    "drops",
    "{new} replaces the whole of {old}, and has nothing in place of {parts}.",
    aside="the old rule: {summary}",
    secret=True,
)


class LoadedFight:
    """A fight in memory, for the length of one line."""

    def __init__(self, state: State, dice_source: DiceSource, waits: Iterable[PendingQuestion] = ()) -> None:
        self.state = state
        self.scene = state.scene
        self.dice_source = dice_source
        self.ctx = InteractiveContext(state, dice_source)
        self.waits = list(waits)
        """The latest is the one to answer: a line out of turn may stop while the round is stopped too."""
        self.scene_changed = False
        """The line has changed the scene."""
        self.message = ""
        self.from_roster: Callable[[str], Table] = lambda name: {}
        self.on_roster: Callable[[], list[str]] = list
        self.characters: Callable[[], list[str]] = list
        self.installed: Mapping[str, Plugin] = {}
        self.passed: list[list[int]] = []
        """Each stretch of seconds that has been let pass, and whether it was rest."""
        self.alias = ""
        """The line in full, if what was typed makes sense only as an answer."""
        self.undeclared_tracks: dict[str, Json] = {}
        """Stored tracks that the plugins no longer declare. They are kept as they are."""
        self.believed = False
        """It holds only what the players know. It is asked what could be done, and never played."""
        self._was_over = is_over(state)

    @property
    def waiting(self) -> PendingQuestion | None:
        """The question to answer next."""
        return self.waits[-1] if self.waits else None

    def asks(self, kind: str) -> Question | None:
        """Return the question to answer next, if it is of a kind."""
        return self.waits[-1].question if self.waits and self.waits[-1].question.kind == kind else None

    def go(self, until: Until, *, by_tactic: bool = False, depth: int = 0) -> None:
        """Play on, until so far or until a step stops to ask."""
        self.ctx.by_tactic = by_tactic
        try:
            with blaming(self.scene.rulebook):
                finish(self.ctx, depth)
            if not depth:
                play(self.ctx, until)
        except StopToAsk as stop:
            self.waits.append(
                self._wait(stop.question, Resumption(until, by_tactic, depth, self._turn_so_far()))
            )

    def at_once(self, entries: list[Entry]) -> None:
        """Run steps out of turn, and leave the round where it was."""
        depth, self.dice_source.policy.by_hand = self.state.depth, "action"
        put_first(self.state, entries, secret=self.ctx.secretly)
        self.go("now", depth=depth)
        self.forget_the_fallen(depth)

    def resume(self) -> None:
        """Go on from the question that is open."""
        *_, (until, by_tactic, depth, _), held = self.waits.pop()
        source, policy = self.dice_source, self.dice_source.policy
        policy.by_hand, policy.rollers, policy.typed_in_step = held.by_hand, set(held.rollers), 0
        source.overrides += [RollOverride(passes=passes) for passes in held.forcing]
        if held.in_hand:
            source.typed = TypedDice([*held.in_hand, *source.typed.take_all()])
        self.go(until, by_tactic=by_tactic, depth=depth)
        if held.in_hand:
            # They were typed before it could be known how many were needed.
            source.typed.take_all()
        self.forget_the_fallen(depth)

    def forget_the_fallen(self, depth: int) -> None:
        """Take the turn from those whom a line out of turn has felled: the two were not simultaneous."""
        if not depth or self.state.depth != depth:
            return
        _, actor, target, *_ = self.state.next_step
        if target and not self.ctx.standing(target) and self.ctx.standing(actor) and self.begin_turn_again():
            self.resume()
            return
        for dropped in drop_steps_of_the_fallen(
            self.state, self.waiting.question.who.id if self.waiting else None
        ):
            if dropped == depth - 1 and self.waits:
                self.waits.pop()
            self.waits = [wait._replace(resumption=wait.resumption.without(dropped)) for wait in self.waits]

    def _wait(self, question: Question, resumption: Resumption) -> PendingQuestion:
        (_, actor, target, *_), source = self.state.next_step, self.dice_source
        against = target.name if target and actor is question.who and actor is not target else ""
        forcing = [bool(override.passes) for override in source.overrides if not override.purpose]
        held = HeldDice(
            source.policy.by_hand, sorted(source.policy.rollers), source.in_hand(question), forcing
        )
        return PendingQuestion(question, against, self.ctx.told_so_far, resumption, held)

    def _turn_so_far(self) -> BegunTurn | None:
        began = self.ctx.beginning
        if not (began and began.entry.call.step is take_turn and self.ctx.action_has_had_no_effect):
            return None
        codec = Codec(self.scene)
        written = [[holder.id, track.key, codec.dump(old)] for holder, track, old in began.written]
        return {"entry": codec.dump_entry(began.entry), "depth": began.depth, "written": written}

    def begin_turn_again(self) -> bool:
        """Take back a turn that has only asked for its first die, and tell whether there was one."""
        if (
            not self.waiting
            or not (turn := self.waiting.resumption.turn)
            or self.state.depth <= turn["depth"]
        ):
            return False
        codec = Codec(self.scene)
        for holder, track, old in reversed(turn["written"]):
            self.state.write(self.scene.holders[holder], codec.track(track), codec.load(old))
        put_in_place_of(self.state, turn["depth"], codec.load_entry(turn["entry"]))
        return True

    def say(self, wording: Wording, **values: object) -> None:
        """Tell something that the table did, and no step."""
        self.ctx.actor, self.ctx.target, self.ctx.untold = NOBODY, NOBODY, []
        if isinstance(who := values.get("who"), list):
            say_of_each(self.ctx, wording, who, **{name: values[name] for name in values if name != "who"})
        else:
            self.ctx.say(wording, **values)

    def announce_dropped_rules(self, among: Collection[str]) -> None:
        """Say what some plugins take away with a topic and do not replace. A package's author has settled that."""
        book = self.scene.rulebook
        for old in book.standings:
            if old.by and old.by.plugin.name in among and old.dropped:
                offered = {name for actions in book.actions.values() for name in actions}
                if not old.by.plugin.in_a_package or any(
                    each.name not in offered for each in old.rule.actions
                ):
                    self.say(
                        DROPS, new=old.by.name, old=old.rule.name, parts=old.dropped, summary=old.rule.summary
                    )

    def announce_the_end(self) -> None:
        """Say who has won and what was used up, if this line has ended the fight."""
        if is_over(self.state) and not self._was_over:
            round_ = max(self.state.round, 1)
            if side := winner(self.state):
                self.say(WON, side=side, round=round_)
            else:
                self.say(STALEMATE if self.state.sides_standing else NOBODY_LEFT, round=round_)
            for who in self.scene.combatants:
                used = ((each, self.state.read(who, each.used)) for each in who.sheets[0].supplies())
                if items := [counted(each, count) for each, count in used if count]:
                    self.say(USED_UP, who=who, items=joined(items))


def say_of_each(ctx: Context, wording: Wording, who: list[Combatant], **values: object) -> None:
    """Tell the same of several. The hidden are told of apart, so that the players hear of the others."""
    for hidden in (False, True):
        if some := [each for each in who if ctx.get(each, HIDDEN) == hidden]:
            ctx.say(wording, who=some, **values)
