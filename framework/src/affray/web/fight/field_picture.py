"""Lays out the picture of the field: a column for each rank of each side, at each place along the axis."""

from itertools import pairwise
from math import ceil, sqrt
from typing import NamedTuple

from affray.engine.space.distances import REACH
from affray.table.views.documents import CombatantStatus, Gauge, Status
from affray.table.views.field import Field

# Widths and heights, in the picture's own units.
_COPY, _NAMED, _UNIT = (36, 23), (96, 23), (150, 50)
_SPACING, _BETWEEN_RANKS, _BETWEEN_SIDES, _BETWEEN_PLACES, _MARGIN = 3, 10, 64, 66, 14


class Token(NamedTuple):
    """One combatant in the picture."""

    who: CombatantStatus
    side: int
    label: str
    x: float
    y: float
    width: int
    height: int
    aloft: bool
    bars: list[Gauge]


class Place(NamedTuple):
    """Some who are in contact, or near enough."""

    left: float
    right: float
    first: float
    last: float
    """The least and the most of their positions, in metres."""
    across: float | None


class Link(NamedTuple):
    """A line from somebody to their foe or their target."""

    one: Token
    other: Token
    engaged: bool

    @property
    def ends(self) -> tuple[float, float, float, float]:
        """Where it leaves the one and meets the other: on the edges that face each other."""
        one, other = self.one, self.other
        start, end = one.x + one.width * (one.x <= other.x), other.x + other.width * (one.x >= other.x)
        return start, one.y + one.height / 2, end, other.y + other.height / 2


class Picture(NamedTuple):
    """All that is drawn."""

    width: float
    height: float
    places: list[Place]
    tokens: list[Token]
    links: list[Link]

    @property
    def gaps(self) -> list[tuple[float, float]]:
        """The middle of each stretch between two places, and its length in metres."""
        return [
            ((one.right + other.left) / 2, other.first - one.last) for one, other in pairwise(self.places)
        ]


def picture_of(status: Status, field: Field) -> Picture:
    """Lay out those who are still on the field."""
    sides = list(dict.fromkeys(who["side"] for who in status["combatants"]))
    present = [who for who in status["combatants"] if who["fate"] not in ("dead", "fled")]
    most_rows = max(6, ceil(sqrt(len(present)) / 2))
    fighting = {
        each for name, stance in field.stances.items() if stance.engages for each in (name, stance.engages)
    }
    tokens, places, x = list[Token](), list[Place](), float(_MARGIN)
    for group in _by_place(present):
        left, previous = x, None
        for faces_right, column in _columns(group, sides, field):
            side = sides.index(column[0]["side"])
            x += 0 if previous is None else _BETWEEN_RANKS if side == previous else _BETWEEN_SIDES
            previous, (width, height) = side, _size(column[0], field)
            files = ceil(len(column) / most_rows)
            rows = ceil(len(column) / files)
            if files > 1:
                # Those who fight take the front file, so that no line runs behind another token.
                column.sort(key=lambda who: (not who["standing"], who["name"] not in fighting))
            for number, who in enumerate(column):
                file, row = divmod(number, rows)
                file = files - 1 - file if faces_right else file
                at = (x + file * (width + _SPACING), (row - rows / 2) * (height + _SPACING))
                tokens.append(_token(who, side, at, field))
            x += files * (width + _SPACING) - _SPACING
        first, last = group[0]["position"], group[-1]["position"]
        places.append(Place(left, x, first, last, field.width_at(first)))
        x += _BETWEEN_PLACES
    half = _MARGIN - min((token.y for token in tokens), default=0)
    tokens = [token._replace(y=token.y + half + _SPACING / 2) for token in tokens]
    return Picture(x - _BETWEEN_PLACES + _MARGIN, 2 * half, places, tokens, _links(tokens, field))


def _token(who: CombatantStatus, side: int, at: tuple[float, float], field: Field) -> Token:
    stance, size = field.stances[who["name"]], _size(who, field)
    gauges = [each for each in who["gauges"] if each["out_of"] and isinstance(each["value"], int)]
    bars = gauges[:2] if stance.troops else [each for each in gauges if each["health"]][:1]
    return Token(who, side, _label(who["name"], size[0]), *at, *size, stance.aloft, bars)


def _by_place(present: list[CombatantStatus]) -> list[list[CombatantStatus]]:
    groups: list[list[CombatantStatus]] = []
    for who in sorted(present, key=lambda who: who["position"]):
        if not groups or who["position"] - groups[-1][0]["position"] > REACH:
            groups.append([])
        groups[-1].append(who)
    return groups


def _columns(
    group: list[CombatantStatus], sides: list[str], field: Field
) -> list[tuple[bool, list[CombatantStatus]]]:
    """Put each side's front rank towards the other's. Units, numbered copies and the named stand apart.

    With each column comes whether it faces right.
    """
    order = list(dict.fromkeys(who["side"] for who in group))
    columns: dict[tuple[int, int, int, bool], list[CombatantStatus]] = {}
    places = {name: place for place, name in enumerate(field.stances)}
    for who in sorted(group, key=lambda who: places[who["name"]]):
        place = order.index(who["side"])
        back = -1 if (place if order[1:] else sides.index(who["side"])) == 0 else 1
        key = (
            place,
            back * (who["rank"] == "rear"),
            back * (_UNIT, _COPY, _NAMED).index(_size(who, field)),
            back < 0,
        )
        columns.setdefault(key, []).append(who)
    return [(key[-1], columns[key]) for key in sorted(columns)]


def _is_copy(name: str) -> bool:
    return name.rpartition(" ")[2].isdecimal()


def _size(who: CombatantStatus, field: Field) -> tuple[int, int]:
    return _UNIT if field.stances[who["name"]].troops else _COPY if _is_copy(who["name"]) else _NAMED


def _label(name: str, width: int) -> str:
    if width == _COPY[0]:
        number = name.rpartition(" ")[2]
        return name[: max(3 - len(number), 1)] + number
    room = width // 8
    return name[:] if len(name) <= room else name[: room - 1] + "…"


def _links(tokens: list[Token], field: Field) -> list[Link]:
    by_name, links = {token.who["name"]: token for token in tokens}, []
    for name, token in by_name.items():
        foe = by_name.get(field.stances[name].engages)
        if token.who["standing"] and foe and foe.who["standing"]:
            links.append(Link(token, foe, True))
        aims = (by_name.get(each) for each in field.stances[name].aims if token.who["standing"])
        links += [Link(token, aim, False) for aim in aims if aim and aim is not foe and aim is not token]
    return links
