"""The lines that change who is in a fight, on which side, and under what rules."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain, takewhile

from affray.dice.ranges import without_range
from affray.engine.combat.rounds import joining, place
from affray.engine.interventions import drop_later_steps
from affray.engine.model.agenda import Entry, Moment
from affray.engine.model.combatants import NOBODY, Side
from affray.engine.model.encounter import Entrant, checked_name
from affray.engine.model.ready_made import bestiaries
from affray.engine.model.tracks import (
    ACTED,
    DECLARED,
    ENGAGES,
    FATE,
    HIDDEN,
    LEFT_AS,
    ORDER,
    POSITION,
    QUARRY,
    Fate,
)
from affray.engine.plugins.creature_sources import Listing
from affray.engine.plugins.host import HOST
from affray.engine.plugins.precedence import in_order
from affray.engine.plugins.sheets import Table
from affray.errors import AffrayError
from affray.messages import joined, message
from affray.spelling import ambiguous, did_you_mean, fold, match, matches, name_key
from affray.table.campaign.roster import RosterEntry, from_roster, without_unlisted
from affray.table.commands.names import MAX_WORDS_IN_NAME, Names
from affray.table.commands.set_values import read_value
from affray.table.commands.words import AND, ARTICLE, TO_A_SIDE, number_called
from affray.table.files.text import parsed_toml
from affray.table.loaded_fight import LoadedFight
from affray.table.views.numbering import UNSEEN
from affray.vocabulary import Keyword, typed_word

JOINS = HOST.wording("joins", "Joining {side}: {who}.", aside="{remark}")
LEAVES = HOST.wording("leaves", "Out of the fight: {who}.")
DEFECTS = HOST.wording("changes_side", "Now with {side}: {who}.", aside="{remark}")
PLAYERS = HOST.wording("players", "The players are on the side of {sides}.", secret=True)
LOADED = HOST.wording("loaded", "The rules of {plugin} apply from here on.", secret=True)
RETURNS = HOST.wording("returns", "Back with {side}: {who}.")

KNOWN_SIDE = HOST.track("known_side", 0)
"""The number of the side that the players take somebody to be on, if they have changed sides in secret."""

_KEY = r"\w+ ?="
_COUNT = r"[0-9]{1,6}|[0-9]{0,3}d[0-9]{1,3}(?:[+-][0-9]{1,3})?|[0-9]{1,3}[-–][0-9]{1,3}"
_HIDDEN, _JOINS, _AS = Keyword("hidden"), Keyword("to (add Wolf to raiders)"), Keyword("as (a system)")
_MORE = Keyword("another|more|other|extra (add another troll)")


def add(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Bring in newcomers, without moving the turn. They act from the next round."""
    head, _, text = " ".join(words).partition(":")
    found = _read_newcomers(head.strip(), [side.name for side in loaded.scene.sides])
    if not found:
        raise AffrayError(
            message('Say who joins which side, and perhaps their sheet: "add 3 Wolf to raiders: ...".')
        )
    number, name = _how_many(loaded, found["count"], _without_more(loaded, found["name"]))
    count, scene, state = 1 if number is None else number, loaded.scene, loaded.state
    loaded.scene_changed = True
    side, remark = _side(loaded, found["side"])
    if not text.strip() and fold(name) in map(fold, loaded.characters()) and _bring_back(loaded, name, side):
        return
    keys: Table = {"name": name, "count": count}
    if text.strip():
        given = Entrant.spelt(_sheet(loaded, text.strip(), found["system"]))
        said = {"side": side.name} | ({"count": count} if number is not None else {})
        for key in said.keys() & given.keys():
            if fold(str(given[key])) != fold(str(said[key])):
                raise AffrayError(
                    message("Give one {key}: {said} or {given}?", key=key, said=said[key], given=given[key])
                )
        keys = _over_the_rosters(loaded, keys | given)
        count = keys["count"]
    else:
        keys |= _known(loaded, name)
    # One more of a kind that is wholly hidden would give the others away.
    kind = [who for who, origin in scene.origins.items() if fold(origin.entrant.name) == fold(keys["name"])]
    like_the_others = kind and not text.strip() and all(state.read(who, HIDDEN) for who in kind)
    if found["first"] or found["before"] or found["after"] or loaded.ctx.secretly or like_the_others:
        keys["hidden"] = True
    keys |= {"side": side.name} | ({"system": found["system"]} if found["system"] else {})
    if not count:
        raise AffrayError(message("Add at least one."))
    entrant = scene.entrant(keys)
    if not entrant.model_extra:
        remark = joined(
            filter(None, [remark, message("no sheet yet.") + did_you_mean(name, _names(loaded))]), "; "
        )
    newcomers = scene.admit(entrant, count=count)

    beside = state.standing[side] or state.members[side]
    position = state.read(beside[0], POSITION) if beside else scene.opening_position(side)
    reserves = scene.admit_reserves(newcomers)
    for who in (*newcomers, *reserves):
        state.enlist(who)
        place(state, who, position)
        state.write(who, UNSEEN, True)
        # Unless the round has yet to be ordered, their first turn is in the next.
        state.write(who, ACTED, loaded.ctx.moment > Moment.OPENING)
    loaded.say(JOINS, side=side, who=newcomers, remark=remark)
    loaded.at_once(joining(state, [*newcomers, *reserves]))


def _read_newcomers(text: str, sides: Sequence[str]) -> re.Match[str] | None:
    """Read "3 hidden Wolf to raiders". A name may itself hold a "to", so one before a known side is tried first."""
    who = rf"(?P<first>{_HIDDEN} )?(?:(?P<count>{_COUNT}) )?(?P<before>{_HIDDEN} )?"
    where = rf"(?P<after> {_HIDDEN})? {_JOINS} (?P<side>.+?)(?: {_AS} (?P<system>\S+))?"
    names = (rf"(?P<name>(?:\S+ ){{{words},}}?\S+)" for words in range(MAX_WORDS_IN_NAME))
    found = takewhile(bool, (re.fullmatch(who + name + where, text, re.IGNORECASE) for name in names))
    first = next(found, None)
    known = (each for each in chain([first], found) if each and _sides_called(each["side"], sides))
    return next(known, first)


def _without_more(loaded: LoadedFight, name: str) -> str:
    """Read "another troll", "two more orcs" and "orques de plus" as those who have a sheet."""
    rest = " ".join(re.sub(rf"(?i)(?<!\S){_MORE}(?!\S)", " ", name).split())
    known = rest != name and any(
        _has_a_sheet(loaded, each) for each in (rest, rest.partition(" ")[2]) if each
    )
    return rest if known and not _has_a_sheet(loaded, name) else name


def _how_many(loaded: LoadedFight, count: str | None, name: str) -> tuple[int | None, str]:
    """Return the number of newcomers, if the line gives one, and their name without "a" or "two"."""
    if count and count.isdigit():
        return int(count), name
    if count:
        return max(loaded.ctx.roll(without_range(count.lower()), typed_word("count")), 1), name
    first, _, rest = name.partition(" ")
    # "One Eye" and "Two Toes" are names.
    if (
        rest
        and (number := number_called(first))
        and not _has_a_sheet(loaded, name)
        and _has_a_sheet(loaded, rest)
    ):
        return number, rest
    return None, name


def _has_a_sheet(loaded: LoadedFight, name: str) -> bool:
    names = (*(entrant.name for entrant, _ in loaded.scene.origins.values()), *loaded.on_roster())
    return name_key(name) in map(name_key, names) or bool(_listing(loaded, name))


def _listing(loaded: LoadedFight, name: str) -> Listing | None:
    found = (
        plugin.bestiary.find(name) for plugin, *_ in bestiaries(loaded.scene.rulebook) if plugin.bestiary
    )
    return next(filter(None, found), None)


def _enrolled(loaded: LoadedFight, name: str) -> RosterEntry | None:
    """Return the roster's entry of a name, without its parts for modules that this fight does not use."""
    alike = [each for each in loaded.on_roster() if name_key(each) == name_key(name)]
    if not alike:
        return None
    name = min(alike, key=lambda each: fold(each) != fold(name))
    keys = without_unlisted(loaded.from_roster(name), loaded.scene.rulebook.plugins, loaded.installed)
    return RosterEntry(name, keys, name in loaded.characters())


def _over_the_rosters(loaded: LoadedFight, keys: Table) -> Table:
    """Fill in keys that change one of the roster's, as an encounter file's are filled in."""
    if not (entry := _enrolled(loaded, str(keys.get("from", keys["name"])))):
        return keys
    # A copy of a character has none of their wounds.
    fresh = entry._replace(keys={key: each for key, each in entry.keys.items() if key != "carried"})
    try:
        return from_roster(keys, {fold(entry.name): fresh}, loaded.scene.rulebook.plugins.values())[0]
    except ValueError as error:
        raise AffrayError(str(error)) from None


def _sides_called(typed: str, sides: Iterable[str]) -> list[str]:
    return matches(typed, sides) or matches(ARTICLE.removed(typed), sides)


def _bring_back(loaded: LoadedFight, name: str, side: Side) -> bool:
    """Put a campaign's character who has been removed back in the fight, and tell whether they had been in it."""
    state = loaded.state
    if (who := next((who for who in loaded.scene.combatants if fold(who.name) == fold(name)), None)) is None:
        return False
    if state.read(who, FATE) is not Fate.REMOVED:
        raise AffrayError(message("{who} is in the fight already.", who=who))
    state.move(who, side)
    state.write(who, FATE, state.read(who, LEFT_AS))
    state.write(who, ACTED, loaded.ctx.moment > Moment.OPENING)
    loaded.say(RETURNS, side=side, who=who)
    return True


def _known(loaded: LoadedFight, name: str) -> Table:
    """Return the keys of one who has that name in the fight or on the roster, or else a bestiary's spelling of it."""
    key, origins = fold(name), loaded.scene.origins
    if any(fold(who.name) == key != fold(origin.entrant.name) for who, origin in origins.items()):
        raise AffrayError(
            message(
                '{name} has been in this fight, and nobody is numbered twice. "undo" or "drop" brings them back.',
                name=name,
            )
        )
    alike = [entrant for entrant, _ in origins.values() if name_key(entrant.name) == name_key(name)]
    for entrant in sorted(alike, key=lambda entrant: fold(entrant.name) != key):
        if entrant.model_extra:
            anew = {"count": entrant.count, "carried": None, "position": None, "hidden": False}
            return entrant.model_dump(exclude_defaults=True) | anew
    if entry := _enrolled(loaded, name):
        return entry.keys
    if listing := _listing(loaded, name):
        return {"name": spelt} if name_key(spelt := listing.spelling_of(name)) == name_key(name) else {}
    return next(({"name": entrant.name, "system": entrant.system} for entrant in alike), {})


def _names(loaded: LoadedFight) -> list[str]:
    """Return the names that have a sheet ready."""
    plugins = loaded.scene.rulebook.plugins.values()
    return [*loaded.on_roster(), *(each.name for plugin in plugins for each in plugin.bestiary or ())]


def _sheet(loaded: LoadedFight, text: str, system: str | None) -> Table:
    """Read keys as a file gives them, or else the game's own way of writing a creature on one line."""
    try:
        keys: Table = parsed_toml(f"keys = {text if text.startswith('{') else f'{{ {text} }}'}")["keys"]
    except ValueError:
        if re.match(_KEY, text):
            # As "damage = 1-10, class = fighter", with no quotes.
            pairs = (pair.partition("=") for pair in re.split(f", ?(?={_KEY})", text))
            return {key.strip(): read_value(value.strip()) for key, _, value in pairs}
        book = loaded.scene.rulebook
        for name in book.systems:
            sheet = book.plugins[name].sheet
            if sheet and sheet.one_line_key and fold(system or name) == fold(name):
                return {sheet.one_line_key: text, "system": name}
        raise AffrayError(
            message(
                'Give the sheet as keys and values, such as "level = 3, armour = 2", and not "{text}".',
                text=text,
            )
        ) from None
    return keys


def _side(loaded: LoadedFight, typed: str) -> tuple[Side, str]:
    """Find a side, or make it and say so: a misspelt name would otherwise fight everybody."""
    sides = {side.name: side for side in loaded.scene.sides}
    found = _sides_called(typed, sides)
    if len(found) > 1:
        raise ambiguous(typed, found)
    if found:
        return sides[found[0]], ""
    return loaded.scene.side(checked_name(typed, message("side"))), message(
        "a new side, the foe of all others"
    ) if sides else ""


def players(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Say which sides the players are on, and so may see the numbers of."""
    scene, text = loaded.scene, " ".join(words)
    names = [side.name for side in scene.sides]
    if not words:
        raise AffrayError(message("Say which side they are on: {names:or}.", names=names))
    typed = [text] if matches(text, names) else re.split(f" ?, ?| {AND} ", text)
    sides = [match(each, names, message("side")) for each in typed]
    loaded.scene_changed = True
    scene.encounter = scene.encounter.model_copy(update={"players": tuple(sides)})
    loaded.say(PLAYERS, sides=sides)


def load(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Add a plugin to a fight that has begun. What its rules do at an opening is done now."""
    scene, had = loaded.scene, set(loaded.scene.rulebook.plugins)
    name = match(" ".join(words), loaded.installed, message("plugin"))
    if name in had:
        raise AffrayError(message("{name} is in this fight's rules already.", name=name))
    if any(plugin.sheet and plugin.name not in had for plugin in in_order([name], loaded.installed)):
        raise AffrayError(
            message("{name} would bring another game. List it in the encounter's rules.", name=name)
        )
    loaded.scene_changed = True
    scene.add_plugin(name, loaded.installed)
    book = loaded.ctx.rulebook = scene.rulebook
    loaded.say(LOADED, plugin=name)
    loaded.announce_dropped_rules(book.plugins.keys() - had)
    theirs = {
        step for plugin in book.plugins.values() if plugin.name not in had for step in plugin.steps.values()
    }
    entries = [
        Entry(due.step(), who, NOBODY)
        for due, systems in book.opening
        if due.step in theirs
        for who in ([who for who in scene.combatants if who.system in systems] if due.each else [NOBODY])
    ]
    loaded.at_once(entries)


def remove(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Take somebody out, without moving the turn."""
    targets, state = Names(loaded.state).only(words), loaded.state
    for who in targets:
        state.write(who, LEFT_AS, state.write(who, FATE, Fate.REMOVED))
    drop_later_steps(state, targets)
    loaded.say(LEAVES, who=targets)
    loaded.forget_the_fallen(state.depth)


def side(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Move somebody to another side."""
    targets, rest = Names(loaded.state).leading(words)
    if not rest:
        raise AffrayError(
            message('Say which side: "side {target} {side}".', target=targets[0], side=loaded.scene.sides[0])
        )
    loaded.scene_changed = True
    new, remark = _side(loaded, TO_A_SIDE.removed(" ".join(rest)))
    state = loaded.state
    for who in targets:
        state.write(who, KNOWN_SIDE, (state.read(who, KNOWN_SIDE) or who.side.id) * loaded.ctx.secretly)
        state.move(who, new)
        for track in (ORDER, DECLARED, ENGAGES, QUARRY):
            state.write(who, track, track.default)
    # Their new friends leave off attacking them.
    for friend in state.members[new]:
        if (order := state.read(friend, ORDER)) and order.target in targets:
            state.write(friend, ORDER, None)
        if state.read(friend, ENGAGES) in targets:
            state.write(friend, ENGAGES, NOBODY)
    loaded.say(DEFECTS, side=new, who=targets, remark=remark)
