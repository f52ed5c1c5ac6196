"""The lines that give a condition, and that end one."""

import re
from collections.abc import Sequence

from affray.dice.notation import parse
from affray.engine.combat.conditions import impose, last_round, lift, wear_off
from affray.engine.contexts.base import Context
from affray.engine.model.agenda import Clock, Entry, Moment
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.encounter import MAX_ROUNDS
from affray.engine.model.tracks import SECRET_MARKS
from affray.engine.plugins.host import HOST
from affray.errors import AffrayError
from affray.messages import message
from affray.spelling import did_you_mean, fold, match
from affray.table.commands.durations import read_duration
from affray.table.commands.names import Names
from affray.table.commands.words import AND, FOR, ROUND
from affray.table.loaded_fight import LoadedFight, say_of_each
from affray.vocabulary import Keyword, by_spelling

MARKED = HOST.wording("marked", "{who}: {condition}.", aside="{remark}", public="condition")
MARKED_FOR = MARKED._replace(
    template=message("{who}: {condition} for {rounds:round|rounds}."), vague=MARKED.template
)
MARKED_UNTIL = MARKED_FOR._replace(template=message("{who}: {condition} to the end of round {rounds}."))
UNMARKED = HOST.wording("unmarked", "{who}: no longer {condition}.", public="condition")

MAX_CONDITION = 60

Span = tuple[str, int] | int | None
"""Dice and the seconds in their unit; or 0 or 1 for the end of this round or of the next; or no end."""

_AS = Keyword("as (mark Ann as blinded)")
_THEIR = Keyword("the|its|his|her|their")
_TILL, _END, _START = Keyword("until|till|to"), Keyword("end of"), Keyword("start of|beginning of")
_DURING, _REST = Keyword("for|during"), Keyword("the rest of")
_THIS, _NEXT, _TURN = Keyword("this"), Keyword("next (round or turn)"), Keyword("turn (somebody's)")
_OF_TIME = Keyword("until|till|during")


def _ends() -> dict[str, Span]:
    their, to_the_end = (
        f"(?:{_THEIR} )?",
        f"(?:{_TILL} (?:{_THEIR} )?{_END}|{_DURING}(?: {_REST})?) (?:{_THEIR} )?",
    )
    next_round = f"(?:{_NEXT} {ROUND}|{ROUND} {_NEXT})"
    return {
        f"{to_the_end}(?:{_NEXT} |{_THIS} )?{_TURN}(?: {_NEXT})?": ("1", 0),
        f"{to_the_end}(?:{_THIS} )?{ROUND}|{_THIS} {ROUND}": 0,
        f"{_TILL} {their}(?:{_START} {their})?{next_round}": 0,
        f"{to_the_end}{next_round}": 1,
    }


def _speaks_of_time(text: str) -> bool:
    unread = r"\bfor (?:[-−]?[0-9]|d[0-9]|(?:an?|the|half|about|some|several)\b)"
    return bool(re.search(rf"\b{_OF_TIME}\b|[0-9] ?(?:{_TURN}s?\b|d[0-9])|{unread}", text, re.IGNORECASE))


def _listed(text: str) -> list[str]:
    return re.split(f", ?(?:{AND} )?| {AND} ", text)


def known_conditions(loaded: LoadedFight, who: Combatant) -> dict[str, str]:
    """Return the conditions that somebody's rules know, by each folded spelling: "paralyzed" too."""
    known = by_spelling(each.name for each in loaded.scene.rulebook.conditions_of(who.system).values())
    return {key.replace("lys", "lyz"): name for key, name in known.items()} | known


def mark(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Give a condition: one that the rules know, or an invented one."""
    targets, rest = Names(loaded.state).leading(words)
    text, span = _read(_AS.removed(" ".join(rest)).split(), loaded.scene.rulebook.clock)
    names = _listed(text)
    known = known_conditions(loaded, targets[0])
    # "Tarred and feathered" is one condition, and "blinded and prone" two.
    names = names if "," in text or any(fold(name) in known for name in names) else [text]
    if not all(0 < len(fold(name)) <= len(name) <= MAX_CONDITION for name in names) or _speaks_of_time(text):
        raise AffrayError(
            message(
                'Give a short condition, and perhaps how long it lasts: "mark Ann blinded for 1d4 rounds", '
                '"until end of next turn" or "until end of round". Otherwise it lasts until "unmark".'
            )
        )
    names = [known.get(fold(name), name)[:] for name in names]
    loaded.at_once([Entry(give_condition(tuple(targets), name, span), NOBODY, NOBODY) for name in names])


def _read(words: Sequence[str], clock: Clock) -> tuple[str, Span]:
    for length in range(1, len(words)):
        name, text = " ".join(words[:length]).rstrip(","), " ".join(words[length:]).lower().strip("()")
        for wording, span in _ends().items():
            if re.fullmatch(wording, text):
                return name, span
        counted = FOR.removed(text)
        # A unit alone, as in "second wind" or "lost turn", is part of the name.
        if (duration := read_duration(counted, clock)) and not counted.isalpha():
            if not 0 < duration.longest <= MAX_ROUNDS * clock.seconds:
                raise AffrayError(
                    message(
                        "A condition lasts from 1 to {most:,} rounds, or until it is unmarked.",
                        most=MAX_ROUNDS,
                    )
                )
            return name, (duration.dice, duration.seconds)
    return " ".join(words), None


@HOST.step()
def give_condition(ctx: Context, targets: tuple[Combatant, ...], name: str, span: Span) -> None:
    """Some are given a condition. A length of time takes the place of any that it had, and one roll serves for all."""
    wording, rounds, remark = MARKED, 0, ""
    if isinstance(span, tuple):
        term = parse(span[0])
        units = term if isinstance(term, int) else ctx.roll(span[0], message("duration"))
        rounds = max(-(-units * span[1] // ctx.rulebook.clock.seconds), 1)
        wording = MARKED_FOR
    elif span is not None:
        # Between rounds, "this round" and "next round" are both the one to come.
        span = 1 if ctx.moment is Moment.BETWEEN or not ctx.round else span
        wording, rounds = MARKED_UNTIL, ctx.round + span
    for who in targets:
        if (condition := ctx.condition(who, name)).invented:
            known = [each.name for each in ctx.rulebook.conditions_of(who.system).values()]
            remark = message("No rule knows it.") + did_you_mean(name, known)
        if span is None:
            impose(ctx, who, condition, None)
            continue
        ctx.cancel(wear_off(condition), who)
        impose(ctx, who, condition, last_round(ctx, who, rounds) if isinstance(span, tuple) else span)
        ctx.set(who, condition, 1)
    label = name if condition.invented else condition.name
    say_of_each(ctx, wording, list(targets), condition=label, rounds=rounds, remark=remark)


def unmark(loaded: LoadedFight, words: Sequence[str]) -> None:
    """End one or more conditions."""
    targets, rest = Names(loaded.state).leading(words)
    text = " ".join(rest)
    whole = any(fold(track.name) == fold(text) for track in loaded.state.tracks)
    for each in [text] if whole else _listed(text):
        _end(loaded, targets, each)


def _end(loaded: LoadedFight, targets: list[Combatant], text: str) -> None:
    ctx, tracks = loaded.ctx, loaded.state.tracks
    held = [
        (track, who) for track in list(tracks) if track.condition for who in targets if ctx.has(who, track)
    ]
    if not held:
        raise AffrayError(message("{target} has no condition.", target=targets[0]))
    typed = known_conditions(loaded, targets[0]).get(fold(text), text)
    name = match(typed, dict.fromkeys(track.name for track, _ in held), message("condition"))
    bearers = [who for track, who in held if track.name == name]
    for track, who in held:
        if track.name == name:
            lift(ctx, who, track)
    for secret in (False, True):
        if some := [who for who in bearers if secret == (name in ctx.get(who, SECRET_MARKS))]:
            loaded.say(UNMARKED._replace(secret=secret), who=some, condition=name)
