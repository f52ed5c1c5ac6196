"""The words after `award`: "award 1,200 gp without Pip", "award 200 to Odo"."""

import re
from typing import NamedTuple

from affray import AffrayError, Combatant, Context, Keyword, fold, message
from affray_adnd.experience.totals import NUMBER, number_in

MAX_POINTS = 10_000_000
MAX_WORDS_IN_NAME = 12

_LISTS = {
    "to": Keyword("to (those who gain experience)"),
    "counted": Keyword("with (a foe or a sharer)"),
    "left_out": Keyword("without|except"),
}
_FLAGS = {"each": Keyword("each (gains so many points)"), "anyway": Keyword("anyway")}
_POINTS = Keyword("xp|exp|experience|points|gp|gold|treasure|bonus|extra")
_FILLERS = Keyword("plus|and|for|of|the|a (between the words of an award)")


class Request(NamedTuple):
    """What a line asks for."""

    points: int
    """What the game master adds, for treasure or anything else."""
    to: list[Combatant]
    counted: list[Combatant]
    left_out: list[Combatant]
    each: bool
    """Everybody gets all the points, and not a share."""
    anyway: bool


def read_request(ctx: Context, text: str) -> Request:
    """Read the line's points, lists of names and flags, in any order."""
    if part := re.search(r"(?<![\w-])\d+[,.]\d\d?(?!\d)", text):
        raise AffrayError(message('award: points are whole, and "{number}" is not.', number=part[0]))
    words = re.findall(rf"(?<![\w-]){NUMBER}(?={_POINTS}?\b)|[^\s,+]+", text, re.IGNORECASE)
    lists: dict[str, list[Combatant]] = {name: [] for name in _LISTS}
    points, flags, names, opened, wanting = 0, set(), _names(ctx), "", ""
    while words:
        word = words[0]
        length = next(
            (
                n
                for n in range(min(len(words), MAX_WORDS_IN_NAME), 0, -1)
                if fold("".join(words[:n])) in names
            ),
            0,
        )
        if opened and length:
            lists[opened] += names[fold("".join(words[:length]))]
            words, wanting = words[length:], ""
            continue
        if re.fullmatch(NUMBER, word):
            points += number_in(word)
        elif not wanting and (key := _meaning(word, _LISTS)):
            opened, wanting = key, word
        elif flag := _meaning(word, _FLAGS):
            flags.add(flag)
        elif word in _POINTS or word in _FILLERS:
            pass
        elif opened:
            lists[opened].append(ctx.named(word))
            wanting = ""
        else:
            raise AffrayError(
                message(
                    'award: "{word}" is not understood. Say "award", "award 500 gp", "award 200 to NAME", '
                    '"award with NAME" or "award without NAME".',
                    word=word,
                )
            )
        words = words[1:]
    if wanting:
        raise AffrayError(message('award: say whom, after "{word}".', word=wanting))
    if points > MAX_POINTS:
        raise AffrayError(message("award: one line adds at most {most:,} points.", most=MAX_POINTS))
    if "each" in flags and not points:
        raise AffrayError(message('award: "each" goes with a number, as in "award 100 each".'))
    return Request(points, each="each" in flags, anyway="anyway" in flags, **lists)


def _meaning(word: str, keywords: dict[str, Keyword]) -> str | None:
    return next((meaning for meaning, keyword in keywords.items() if word in keyword), None)


def group_of(ctx: Context, who: Combatant) -> str:
    """Return the name that somebody shares with their copies."""
    return ctx.scene.origins[who].entrant.name


def _names(ctx: Context) -> dict[str, list[Combatant]]:
    """Return whom each name stands for: that of a combatant, or else of a group, or else of a side."""
    names: dict[str, list[Combatant]] = {}
    for name_of in (
        lambda who: group_of(ctx, who) + "s",
        lambda who: who.side.name,
        lambda who: group_of(ctx, who),
        lambda who: who.name,
    ):
        these: dict[str, list[Combatant]] = {}
        for who in ctx.scene.combatants:
            these.setdefault(fold(name_of(who)), []).append(who)
        names |= these
    return names
