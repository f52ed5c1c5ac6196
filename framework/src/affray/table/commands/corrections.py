"""The lines `change`, `drop` and `amend`: which earlier line each one means, and what it is to become."""

import re
from collections.abc import Sequence
from itertools import islice

from affray.engine.contexts.events import Event, RollRecord
from affray.engine.contexts.roll_overrides import RollOverride
from affray.engine.model.agenda import ROUND
from affray.errors import AffrayError
from affray.messages import listed, message
from affray.spelling import fold, matches, same_numbers
from affray.table.commands.lines import split_dice
from affray.table.commands.names import phrases
from affray.table.commands.words import HIT, MISS, verb_called
from affray.table.history.command_history import History, Link
from affray.table.history.replay import Correction
from affray.table.history.replay_dice import verb_of
from affray.table.history.stored import StoredFight
from affray.vocabulary import Keyword, by_spelling

MAX_REPLAYED = 500
"""Lines back that a correction may reach."""

_ON_SEVERAL = ("hurt", "heal", "mark", "unmark", "set", "remove", "side", "hide", "reveal")
_TO, _OF = Keyword("to (change orc3 to orc4)"), Keyword("of (change orc3 of Ann to orc4)")
_ON = Keyword("on|for (amend +1 on damage)")


def read_change(history: History, words: Sequence[str]) -> Correction:
    """Read `change 12: NEW LINE`, `change OLD to NEW`, or `change NAME's OLD to NEW`."""
    text = " ".join(words)
    if found := re.fullmatch(r"([0-9]{1,9}) ?: ?(.+)", text):
        links = _back_to(history, int(found[1]))
        # A secret line stays secret, or a slip of the fingers would publish it.
        was_secret, is_secret = (
            verb_called(line.split()[0]) == "secretly" for line in (links[0].command.line, found[2])
        )
        return Correction(links, "secretly " * (was_secret and not is_secret) + found[2])
    if not (found := re.fullmatch(f"(.+?) {_TO} (.+)", text, re.IGNORECASE)):
        raise AffrayError(
            message('Say "change orc3 to orc4", or "change 12: NEW LINE". "history" numbers the lines.')
        )
    old, new = found.groups()
    links = [link for link in islice(history.story(), MAX_REPLAYED) if link.previous][::-1]
    numbers = StoredFight(history.snapshot()).numbers
    names = list(numbers)
    whose, _, victim = old.replace("’", "'").rpartition("'s ")
    if (
        not whose
        and (found := re.fullmatch(f"(.+?) {_OF}(?: |(?<=['’]))(.+)", old, re.IGNORECASE))
        and not _only(old, names)
    ):
        victim, whose = found.groups()
    attacker = _only(whose, names)
    if attacker and (target := _only(victim, names)):
        found_attack = _retargeted(links, attacker, target, victim, new)
        if found_attack is None:
            raise AffrayError(
                message("{attacker} has not attacked {target}.", attacker=attacker, target=target)
            )
        return found_attack
    mention = next(
        (place for place in reversed(range(len(links))) if _replaced(links[place], old, new)), None
    )
    if target := _only(old, names):
        # An attack since the last line that names them is what the game master has in mind.
        for place in reversed(range(-1 if mention is None else mention, len(links))[1:]):
            if verb_of(line := links[place].command.line) in _ON_SEVERAL and _involves(
                links[place], numbers[target]
            ):
                raise AffrayError(
                    message(
                        '"{line}" takes in {target} without that name. Give it anew: "change {number}: LINE".',
                        line=line,
                        target=target,
                        number=links[place].number,
                    )
                )
            attackers = list(
                dict.fromkeys(event["values"]["actor"] for event in _attacks(links[place], target))
            )
            if attackers[1:]:
                raise AffrayError(
                    message(
                        "{attackers} have each just attacked {target}. Say whose attack: \"change {attacker}'s {old} "
                        'to {new}".',
                        attackers=listed(attackers),
                        target=target,
                        attacker=attackers[-1],
                        old=old,
                        new=new,
                    )
                )
            if attackers and (found_attack := _retargeted(links, attackers[0], target, old, new)):
                return found_attack
    if mention is None:
        raise AffrayError(message('No recent line has "{old}" in it. "history" lists them.', old=old))
    return Correction(links[mention:], _replaced(links[mention], old, new))


def _involves(link: Link, number: int) -> bool:
    return any(number in event["involves"] for event in link.command.events)


def _only(typed: str, names: list[str]) -> str | None:
    found = matches(typed, names)
    return found[0] if len(found) == 1 else None


def _replaced(link: Link, old: str, new: str) -> str | None:
    """Return a line with other words for some of its own, or None if it does not have them."""
    words = link.command.line.split()
    for start in range(len(words)):
        same: list[Sequence[str]] = [words[start + len(old.split()) :]] * (
            words[start : start + len(old.split())] == old.split()
        )
        same += [
            rest
            for phrase, rest in phrases(words[start:])
            if fold(phrase) == fold(old) and fold(words[start]) and same_numbers(phrase, old)
        ]
        if same:
            comma = "," * (words[len(words) - len(same[0]) - 1].endswith(",") and not old.endswith(","))
            text, faces = split_dice(line := " ".join([*words[:start], new + comma, *same[0]]))
            # Dice that are left as they were are found again by their purpose, and need not all be used.
            return text if faces == split_dice(link.command.line)[1] else line
    return None


def _attacks(link: Link, target: str, attacker: str | None = None) -> list[Event]:
    """Return the events of a line in which one combatant does something to another."""
    return [
        event
        for event in link.command.events
        if not event["kind"].startswith("affray.")
        and event["values"].get("target") == target
        and (actor := event["values"].get("actor", target)) != target
        and attacker in (None, actor)
    ]


def aims_in(link: Link, events: Sequence[Event], names: Sequence[str]) -> list[tuple[str, str]]:
    """Return who did something to whom, in some events of a line. The game master's own doing has no actor."""
    if verb_of(link.command.line) in _ON_SEVERAL:
        told = {str(value) for event in events for value in event["values"].values()}
        return [("", name) for name in names if name in told and _replaced(link, name, "?")]
    pairs = (
        (event["values"].get("actor"), event["values"].get("target"))
        for event in events
        if not event["kind"].startswith("affray.")
    )
    return [pair for pair in dict.fromkeys(pairs) if len({*pair} & {*names}) == 2]  # type: ignore[misc]


def retarget(history: History, number: int, attacker: str, target: str, new: str, doing: str) -> Correction:
    """Turn what was done to somebody on a numbered line against another. `aims_in` gives what can be turned.

    `doing` is the order, without its target, for an attacker who was given none.
    """
    links = _back_to(history, number)
    if not attacker and (line := _replaced(links[0], target, new)):
        return Correction(links, line)
    story = [link for link in islice(history.story(), MAX_REPLAYED) if link.previous][::-1]
    if found := _retargeted(story, attacker, target, target, new, len(story) - len(links), doing):
        return found
    raise AffrayError(message("{attacker} has not attacked {target}.", attacker=attacker, target=target))


def amend_roll(history: History, number: int, place: int, override: RollOverride) -> Correction:
    """Put a bonus or a result on one roll of a numbered line, by its place among that line's rolls."""
    links = _back_to(history, number)
    rolls = [(roll["who"], roll["purpose"]) for event in links[0].command.events for roll in event["rolls"]]
    if not 0 <= place < len(rolls):
        raise AffrayError(message("There is no such roll to amend."))
    who, purpose = rolls[place]
    override = override._replace(who=who, purpose=purpose, nth=rolls[:place].count(rolls[place]))
    return Correction(links, split_dice(links[0].command.line)[0], override)


def _retargeted(
    links: list[Link],
    attacker: str,
    target: str,
    old: str,
    new: str,
    last: int = MAX_REPLAYED,
    doing: str = "attack",
) -> Correction | None:
    """Turn somebody's latest attack on a target, up to the `last` of the links, against another.

    Their earlier ones are left as they were.
    """
    attacks = [
        (place, event)
        for place, link in enumerate(links[: last + 1])
        for event in _attacks(link, target, attacker)
    ]
    if not attacks:
        return None
    place, round_ = attacks[-1][0], attacks[-1][1]["round"]
    begun = next((at for at in reversed(range(place + 1)) if verb_of(links[at].command.line)), place)
    if verb_of(links[begun].command.line) in ("now", "force"):
        line = _replaced(links[begun], old, new)
        return Correction(links[begun:], line or f"now {attacker} {doing} {new}")  # not shown
    given = next((at for at in reversed(range(place + 1)) if _orders(links[at], attacker)), None)
    line = None if given is None else _replaced(links[given], old, new)
    if line and given is not None and all(event["round"] == round_ for at, event in attacks if at >= given):
        return Correction(links[given:], line)
    first = next((at for at, link in enumerate(links) if _opens(link, round_)), 0)
    if any(event["round"] < round_ for event in links[first].command.events):
        raise AffrayError(
            message(
                'That attack was in round {round} of "{line}", which played several. Take that line back '
                'with "undo", and go round by round.',
                round=round_,
                line=links[first].command.line,
            )
        )
    at = first if given is None else max(first, given + 1)
    return Correction(links[at:], line or f"{attacker} {doing} {new}", inserted=True)  # not shown


def _opens(link: Link, round_: int) -> bool:
    before, after = link.command.effects.get("time", [[], []])
    return bool(before and before[0] // ROUND < round_ <= after[0] // ROUND)


def _orders(link: Link, name: str) -> bool:
    """Tell whether a line gave an order to one combatant alone."""
    return any(
        event["kind"] == "affray.ordered" and event["values"]["who"] == name for event in link.command.events
    )


def read_drop(history: History, words: Sequence[str]) -> Correction:
    """Read `drop 12`."""
    if not re.fullmatch("[0-9]{1,9}", " ".join(words)):
        raise AffrayError(message('Say which line: "drop 12". "history" numbers them.'))
    links = _back_to(history, int(words[0]))
    if split_dice(links[0].command.line)[0] == "roll":
        raise AffrayError(
            message(
                'That line answers a roll, which has to be made. Give other dice: "change {word}: 17 6".',
                word=words[0],
            )
        )
    return Correction(links, None)


def _back_to(history: History, number: int) -> list[Link]:
    links: list[Link] = []
    for link in islice(history.story(), MAX_REPLAYED):
        links.append(link)
        if link.number == number and link.previous:
            return links[::-1]
    raise AffrayError(
        message(
            'There is no line {number} among the last {most} that can be changed. "history" numbers them.',
            number=number,
            most=MAX_REPLAYED,
        )
    )


def read_amend(history: History, words: Sequence[str]) -> Correction:
    """Read `amend [NAME] +1 [damage] [REASON]`, `amend [NAME] hit` or `amend [NAME] miss`."""
    found = re.fullmatch(rf"(.*?) ?(?:([+−-] ?[0-9]{{1,4}})|\b({HIT}|{MISS})\b) ?(.*)", " ".join(words), re.I)
    if not found:
        raise AffrayError(message('Say "amend +1", "amend Ann +2 damage", "amend hit" or "amend miss".'))
    names = list((stored := StoredFight(history.snapshot())).numbers)
    named = matches(found[1], names) if found[1] else []
    if found[1] and len(named) != 1:
        raise AffrayError(message('"{found}" is not the name of one combatant.', found=found[1]))
    bonus = int((found[2] or "0").replace("−", "-").replace(" ", ""))
    passes = found[3] in HIT if found[3] else None
    waits, links = stored.waits, []
    for link in islice(history.story(), MAX_REPLAYED):
        links.append(link)
        rolls = [(event["beat"], roll) for event in link.command.events for roll in event["rolls"]]
        if waits and len(links) == 1:
            rolls += [(history.snapshot()["beat"], roll) for roll in waits[-1]["rolls"]]
        # Real dice are what a forgotten bonus is about, even if monsters have rolled since on the same line.
        rollers = named or [die.who for die in link.command.dice if die.typed and die.who in names][-1:]
        if link.previous and (override := _last_roll(rolls, rollers, found[4])):
            return Correction(
                links[::-1], split_dice(link.command.line)[0], override._replace(bonus=bonus, passes=passes)
            )
    raise AffrayError(message("There is no such roll to amend."))


def _last_roll(rolls: list[tuple[int, RollRecord]], rollers: list[str], text: str) -> RollOverride | None:
    """Find the roll meant: the last with a purpose that the text begins with, or else the last action's check."""
    theirs = [
        (place, beat, roll)
        for place, (beat, roll) in enumerate(rolls)
        if not rollers or roll["who"] in rollers
    ]
    text = _ON.removed(text)

    def after(purpose: str) -> Sequence[str] | None:
        spelt = by_spelling([purpose])
        return next((rest for phrase, rest in phrases(text.split()) if fold(phrase) in spelt), None)

    chosen = [each for each in theirs if after(each[2]["purpose"]) is not None]
    reason = " ".join(after(chosen[-1][2]["purpose"]) or ()) if chosen else text
    if not chosen and after(message("damage")) is None:
        checks = [each for each in theirs if each[2]["needs"] is not None]
        last = [each for each in checks if each[1] == checks[-1][1]]
        chosen = [
            each
            for each in last
            if (each[2]["who"], each[2]["purpose"]) == (last[0][2]["who"], last[0][2]["purpose"])
        ]
    if not chosen:
        return None
    place, _, roll = chosen[-1]
    before = sum(
        (each["who"], each["purpose"]) == (roll["who"], roll["purpose"]) for _, each in rolls[:place]
    )
    return RollOverride(roll["who"], roll["purpose"], before, reason=_ON.removed(reason))
