"""The search of every bestiary, and of a campaign's monsters, behind `affray bestiary`."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple, TypedDict

from affray.engine.model.encounter import Encounter
from affray.engine.model.ready_made import bestiaries, whole
from affray.engine.model.scene import Scene
from affray.engine.plugins.creature_sources import Listing
from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.sheets import Table
from affray.messages import message, translated
from affray.spelling import fold, name_key
from affray.vocabulary import translations

_ROSTER = message("your roster")
_WORD_FOR_RATING = r"(?:hd|dv|hit\s+di(?:c)?e|levels?|niveaux?|circles?)"
_RATING = re.compile(
    rf"(?<!\S)(?:{_WORD_FOR_RATING}\s*)?(\d{{1,4}})(?:\s*(?:-|–|to|à)\s*(\d{{1,4}})|\+\d+|(\+))?"
    rf"(?:\s*{_WORD_FOR_RATING})?(?!\S)",
    re.IGNORECASE,
)


class Found(TypedDict):
    """One creature, as `affray bestiary --json` prints it."""

    name: str
    system: str
    credit: str
    rating: float | None
    summary: str
    stat_block: list[str]
    not_played: list[str]
    table: Table


class _Candidate(NamedTuple):
    listing: Listing
    plugin: Plugin
    system: str
    credit: str
    scene: Scene

    @property
    def label(self) -> str:
        return self.plugin.bestiary.label(self.listing.name) if self.plugin.bestiary else self.listing.name

    @property
    def names(self) -> list[str]:
        return [
            self.listing.name,
            *self.listing.other_names,
            *(each for each in translations(self.label) if each[2:]),
        ]


def search(text: str, plugins: Mapping[str, Plugin], roster: Iterable[Table] = ()) -> list[Found]:
    """Return the creature that a text names or, failing that, all whose name or stat block has its words.

    A number or a range, as in "hd 4-6", is held against the level or the hit dice.
    """
    candidates = list(_candidates(plugins, roster))
    named = [each for each in candidates if name_key(text) in map(name_key, each.names)]
    low, high = 0.0, float("inf")
    # "hd 0" finds all that have less than one.
    text = re.sub(r"(?<!\S)(?:1/[2-8]|[½¼])(?!\S)", "0", text)
    if ranked := not named and _RATING.search(text):
        low, high = int(ranked[1]), high if ranked[3] else int(ranked[2] or ranked[1]) + 1
        text = text[: ranked.start()] + text[ranked.end() :]
    words = name_key(text).split()

    def has_words(texts: Iterable[str]) -> bool:
        theirs = [word for each in texts for word in name_key(re.sub(r"\W", " ", each)).split()]
        return all(any(each.startswith(word) for each in theirs) for word in words)

    others = [each for each in candidates if each.listing.listed and each not in named]
    if named:
        # "Troll" is also the ice troll, but not all that can be summoned by a troll.
        return [
            *map(_found, named),
            *(
                _found(each)
                for each in others
                if any({*words} <= {*name_key(name).split()} for name in (each.label, translated(each.label)))
            ),
        ]
    found = []
    for each, creature in zip(others, map(_found, others), strict=True):
        rating, lines = creature["rating"], [*creature["stat_block"], *creature["not_played"]]
        texts = [
            *each.names,
            creature["system"],
            *lines,
            *map(translated, lines),
        ]
        if has_words(texts) and (not ranked or (rating is not None and low <= rating < high)):
            found.append(creature)
    return sorted(
        found, key=lambda each: (not has_words([name := translated(each["name"]), each["name"]]), fold(name))
    )


def suggestions(
    text: str, plugins: Mapping[str, Plugin], roster: Iterable[Table], most: int, systems: Collection[str]
) -> list[Found]:
    """Return the first few creatures with a name that a text begins. It is quick enough for each key typed.

    Those of some `systems` come first. With no text, they are the roster's.
    """
    words = name_key(text).split()

    def rank(each: _Candidate) -> tuple[bool, bool, bool, str]:
        shown = fold(translated(each.label))
        return each.system not in systems, shown != fold(text), not shown.startswith(fold(text)), shown

    def begun(name: str) -> bool:
        theirs = name_key(re.sub(r"\W", " ", name)).split()
        return all(any(each.startswith(word) for each in theirs) for word in words)

    found = (
        each
        for each in _candidates(plugins, roster)
        if each.listing.listed and (any(map(begun, each.names)) if words else each.credit is _ROSTER)
    )
    # The roster's comes first, and hides a bestiary's of the same name, as it does in an encounter.
    firsts: dict[tuple[str, str], _Candidate] = {}
    for each in found:
        firsts.setdefault((each.system, fold(translated(each.label))), each)
    return [_found(each) for each in sorted(firsts.values(), key=rank)[:most]]


def _candidates(plugins: Mapping[str, Plugin], roster: Iterable[Table]) -> Iterator[_Candidate]:
    scenes: dict[tuple[str, ...], Scene] = {}

    def scene_of(*rules: str) -> Scene:
        if rules not in scenes:
            scenes[rules] = Scene(Encounter(rules=rules), plugins)
        return scenes[rules]

    for table in roster:
        if (system := table.get("system", "")) in plugins:
            parts = (key for key in table if key in plugins and key != system)
            listing = Listing(
                table["name"], (), True, {key: table[key] for key in table if key not in ("name", "count")}
            )
            yield _Candidate(listing, plugins[system], system, _ROSTER, scene_of(system, *parts))
    for name in (name for name in plugins if plugins[name].bestiary):
        for plugin, system, _ in bestiaries((scene := scene_of(name)).rulebook):
            if plugin.name == name and plugin.bestiary:
                yield from (
                    _Candidate(each, plugin, system, plugin.bestiary.credit, scene)
                    for each in plugin.bestiary
                )


def _found(candidate: _Candidate) -> Found:
    listing, plugin, system, credit, scene = candidate
    table = {"name": listing.name} | whole(listing, plugin, system, scene.rulebook)
    entrant = scene.entrant(table | {"side": "any"})
    sheets = scene.sheets_of(entrant)[1][0]
    return {
        "name": candidate.label,
        "system": system,
        "credit": credit,
        "rating": sheets[0].rating,
        "summary": sheets[0].summary(),
        "stat_block": [line for sheet in sheets for line in sheet.stat_block() if line],
        "not_played": scene.left_out(sheets, system, listing.name, frozenset([system])),
        "table": table,
    }
