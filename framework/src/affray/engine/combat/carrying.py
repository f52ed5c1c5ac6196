"""What a campaign's character brings to a fight from the last one."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from affray.engine.combat.conditions import wear_off
from affray.engine.contexts.base import Context
from affray.engine.contexts.questions import Question
from affray.engine.model.agenda import ROUND, Call, Entry, parts_of
from affray.engine.model.codec import Codec, GoneError
from affray.engine.model.combatants import FIGHT, NOBODY, Combatant
from affray.engine.model.encounter import Carried
from affray.engine.model.tracks import FATE, SECRET_MARKS, Fate, Track
from affray.engine.plugins.host import HOST
from affray.errors import AffrayError
from affray.messages import message

CARRIED = HOST.wording(
    "carried",
    "{actor} comes as the last fight left them.",
    aside="{remark}",
    several="{actor} come as the last fight left them.",
)
TIME_HAS_PASSED = HOST.track("time_has_passed", "")
ENDINGS: Track[tuple[tuple[Call, int], ...]] = HOST.track("carried_endings", ())
"""Until the game master has said whether time has passed: the steps that end somebody's conditions, and when."""
BRIEF = 3600
"""The seconds that a condition may have left, for the next fight to ask whether it has run out."""


def carried_in(codec: Codec, who: Combatant, carried: Carried, joining: list[Entry]) -> Iterator[Entry]:
    """Yield the steps that put somebody in the fight as the last one left them."""
    tracks, due = [], []
    try:
        for key, value in carried.tracks.items():
            # What belongs to a plugin that this fight does not list is of no use in it.
            with suppress(GoneError):
                tracks.append((codec.track(key), codec.load(value)))
        for call, time in carried.due:
            with suppress(GoneError):
                due.append((codec.load(call), time))
    except (LookupError, TypeError, ValueError):
        raise AffrayError(
            message('combatant "{who}": carried: this is not what a campaign writes.', who=who)
        ) from None
    # Their hit points are rolled as anybody's are, and at once replaced: nobody need hear of it.
    yield Entry(hush(True), who, NOBODY)
    yield from joining
    yield Entry(hush(False), who, NOBODY)
    yield Entry(carry_over(tuple(tracks), tuple(due), carried.same_sheet), who, NOBODY)


@HOST.step()
def hush(ctx: Context, hushed: bool) -> None:
    """The steps that follow are not told, or are again."""
    ctx.hushed = hushed


@HOST.step()
def carry_over(
    ctx: Context,
    tracks: tuple[tuple[Track[Any], Any], ...],
    due: tuple[tuple[Call, int], ...],
    same_sheet: bool,
) -> None:
    """The actor's lasting tracks are put back, and their bleeding and spells run on."""
    who, values = ctx.actor, dict(tracks)
    for track, _ in tracks:
        # On a new sheet, such as after a level, the wound stays and the full measure is the new one.
        if not same_sheet and track.out_of in values and track.out_of and ctx.has(who, track.out_of):
            shifted = values[track] + ctx.get(who, track.out_of) - values.pop(track.out_of)
            values[track] = max(shifted, 1) if values[track] > 0 else values[track]
    # Giving a condition makes it known, so the list of the secret ones comes last.
    for track, value in sorted(values.items(), key=lambda each: each[0] is SECRET_MARKS):
        ctx.set(who, track, Fate.STANDING if track is FATE and value not in (Fate.DOWN, Fate.DEAD) else value)
    ctx.say(CARRIED, remark="" if same_sheet else message("on a new sheet, with the same wounds"))
    for call, time in due:
        _queue(ctx, call, time)
    endings = tuple((call, time) for call, time in due if call.step is wear_off)
    if values.get(FATE) is not Fate.DEAD and any(_is_brief(ctx, time) for _, time in endings):
        ctx.set(who, ENDINGS, endings)


def _queue(ctx: Context, call: Call, time: int) -> None:
    rounds, moment, tick = parts_of(time)
    ctx.later(call, moment, tick=tick, rounds=rounds)


def _is_brief(ctx: Context, time: int) -> bool:
    return time // ROUND * ctx.rulebook.clock.seconds <= BRIEF


@HOST.step()
def ask_about_time(ctx: Context) -> None:
    """The game master says whether the last fight's short conditions have run out: once, for everybody.

    All are already as that fight left them, so nothing that is typed before the answer is lost.
    """
    held = {who: ctx.get(who, ENDINGS) for who in ctx.everyone().and_fallen().unless(ENDINGS, ())}
    if held and not (ctx.unattended or ctx.get(FIGHT, TIME_HAS_PASSED)):
        by_conditions: dict[tuple[str, ...], list[str]] = {}
        for who, endings in held.items():
            names = dict.fromkeys(call.args[0].name for call, time in endings if _is_brief(ctx, time))
            by_conditions.setdefault(tuple(names), []).append(who.name)
        still = [
            message("{who} {who:?is|are} {conditions}", who=those, conditions=names)
            for names, those in by_conditions.items()
        ]
        text = message(
            "From the last fight, {still:; }. Has enough time passed for that to end?", still=still
        )
        answer = ctx._ask(Question("choice", FIGHT, text, (message("yes"), message("no"))))
        ctx.set(FIGHT, TIME_HAS_PASSED, answer)
    for who, endings in held.items():
        ctx.set(who, ENDINGS, ())
        if ctx.get(FIGHT, TIME_HAS_PASSED) == "yes":
            ctx.then(end_the_brief(endings), actor=who)


@HOST.step(always=True)
def end_the_brief(ctx: Context, endings: tuple[tuple[Call, int], ...]) -> None:
    """The actor's short conditions run out now. A longer dose of the same one runs on."""
    for call, _ in endings:
        ctx.cancel(call, ctx.actor)
    for call, time in endings:
        if _is_brief(ctx, time):
            ctx.then(call)
        else:
            _queue(ctx, call, time)
