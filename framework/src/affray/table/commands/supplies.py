"""The lines that change what somebody carries: `give`, `take`, and `set` with a count."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from affray.engine.model.combatants import Combatant
from affray.engine.model.encounter import Entrant, checked
from affray.engine.model.scene import place_of
from affray.engine.model.supplies import Supply, counted
from affray.engine.model.tracks import FOUND_AND_LOST
from affray.engine.plugins.host import HOST
from affray.errors import AffrayError
from affray.messages import message, placed
from affray.spelling import ambiguous, fold, matches, suggest
from affray.table.commands.names import MAX_WORDS_IN_NAME, Names
from affray.table.loaded_fight import LoadedFight
from affray.vocabulary import Keyword

MAX_COUNT = 10_000
_TO, _FROM = Keyword("to (give a potion to Ann)"), Keyword("from (take a potion from Ann)")

CARRIES = HOST.wording("carries", "{who} now carries: {item}.", aside="{remark}", vague="")
HAD_FEWER = HOST.wording("had_fewer", "{who} had only: {item}.", vague="")
GIVES_UP = HOST.wording("gives_up", "{who} no longer carries: {item}.", vague="")


def give(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Add to what some combatants carry, perhaps out of what another does."""
    giver, words = _giver(loaded, words)
    for who, text in _whom_and_what(loaded, words, _TO):
        for given in _take(loaded, giver, text) if giver else _read(who, text):
            _give(loaded, who, given)


def take(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Take from what some combatants carry."""
    for who, text in _whom_and_what(loaded, words, _FROM):
        _take(loaded, who, text)


def _give(loaded: LoadedFight, who: Combatant, given: Supply) -> None:
    if held := _held(who).get(given.name):
        _recount(loaded, who, held, loaded.ctx.get(who, held.left) + given.count)
        return
    before = loaded.scene.not_played(who)
    _rewrite(loaded, who, given)
    new = [what for what in loaded.scene.not_played(who) if what not in before]
    remark = message("not played: {what:; }", what=new) if new else ""
    held = _held(who).get(given.name, given)
    if given.unit and not given.count:
        loaded.ctx.set(who, held.left, 0)
        loaded.say(CARRIES, who=who, item=counted(held, 0), remark=remark)
    else:
        _recount(loaded, who, held, given.count, remark)


def _take(loaded: LoadedFight, who: Combatant, text: str) -> list[Supply]:
    """Take some things from somebody, and return as many of each as there were to take."""
    gone = []
    for taken in _read(who, text):
        carried = _left(loaded, who)
        names = _called(taken, carried)
        if len(names) != 1:
            cause = message('{who} carries nothing that is called "{item}".', who=who, item=taken.name)
            raise AffrayError(cause + (suggest(taken.name, names or carried) if carried else ""))
        held = carried[names[0]]
        had = loaded.ctx.get(who, held.left)
        # "take Ann wand" takes the wand, and not one charge.
        count = had if held.unit and not taken.unit else min(had, taken.count)
        if count < taken.count and held.unit == taken.unit:
            loaded.say(HAD_FEWER, who=who, item=counted(held, had))
        _recount(loaded, who, held, had - count)
        gone.append(held._replace(count=count))
    return gone


def _left(loaded: LoadedFight, who: Combatant) -> dict[str, Supply]:
    return {name: each for name, each in _held(who).items() if loaded.ctx.get(who, each.left)}


def _called(supply: Supply, carried: dict[str, Supply]) -> list[str]:
    """Return the names of what is carried that a supply may stand for."""
    if supply.name in carried or len(fold(supply.name)) < 3:
        # "10 po" is gold, and not the beginning of "potion".
        return [name for name in carried if fold(name) == fold(supply.name)]
    return matches(supply.name, carried)


def _giver(loaded: LoadedFight, words: Sequence[str]) -> tuple[Combatant | None, Sequence[str]]:
    """Find who gives in "a potion from Ann to Bob" or "Ann's potion to Bob", and return the other words."""
    names = Names(loaded.state)
    for name, rest in _possible_givers(words):
        if len(named := names.exactly(name)) == 1:
            return named[0], rest
        # "Protection from evil" is not from the evil priest, unless he has it to give.
        with suppress(AffrayError):
            if len(named := names.some(name)) == 1:
                _, text = _whom_and_what(loaded, rest, _TO)[0]
                if all(_called(each, _held(named[0])) for each in _read(named[0], text)):
                    return named[0], rest
    return None, words


def _possible_givers(words: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    for start, word in enumerate(words):
        for end in range(min(len(words), start + 1 + MAX_WORDS_IN_NAME), start, -1):
            rest = [*words[:start], *words[end:]]
            if word in _FROM and word not in _TO and end > start + 1:
                yield " ".join(words[start + 1 : end]), rest
            elif words[end - 1].endswith(("'s", "’s")):
                yield " ".join(words[start:end])[:-2], rest


def set_count(loaded: LoadedFight, who: Combatant, words: Sequence[str]) -> bool:
    """Set how many somebody has left of a supply, and tell whether the words name one and a number."""
    carried = {name: each for name, each in _held(who).items() if not each.worn}
    if not (carried and words[-1].isascii() and words[-1].isdigit()):
        return False
    named: Sequence[Supply] = ()
    with suppress(ValueError):
        named = who.sheets[0].supplies_in(" ".join(words[:-1]))
    # No more than a first word stands for a name here, since "set Ann ac 5" is not about her acid.
    found = [each.name for each in named if each.name in carried] or [
        name for name in carried if fold(name.split()[0]) == fold("".join(words[:-1]))
    ]
    if len(found) > 1:
        raise ambiguous(" ".join(words[:-1]), found)
    if not found:
        return False
    _recount(loaded, who, carried[found[0]], int(words[-1][:9]))
    return True


def _whom_and_what(loaded: LoadedFight, words: Sequence[str], link: Keyword) -> list[tuple[Combatant, str]]:
    """Read "Ann 2 potions", or "2 potions to Ann"."""
    names = Names(loaded.state)
    for place in range(len(words) - 2, 0, -1):
        if words[place] in link and (some := names.some(" ".join(words[place + 1 :]))):
            return [(who, " ".join(words[:place])) for who in some]
    # The "à" of "à Héloïse" is not the beginning of "Aldric".
    words = words[1:] if len(words) > 2 and words[0] in link else words
    group = names.exactly(words[0]) if words else []
    # In "give party 2 torches" the number is a count, and in "give orc 2 torches" it may be a name's.
    if len(group) > 1 and not any(fold(who.name).startswith(fold(words[0])[:-1]) for who in group):
        whom, rest = group, words[1:]
    else:
        whom, rest = names.leading(words) if words else ([], ())
    if not rest:
        raise AffrayError(message('Say whom, and then what: "give Ann 2 potions of healing".'))
    return [(who, " ".join(rest)) for who in whom]


def _held(who: Combatant) -> dict[str, Supply]:
    return {each.name: each for each in who.sheets[0].supplies()}


def _read(who: Combatant, text: str) -> Sequence[Supply]:
    try:
        return who.sheets[0].supplies_in(text)
    except ValueError as error:
        raise AffrayError(placed(who.name, str(error))) from None


def _sheet_takes(who: Combatant, supply: Supply, count: int) -> bool:
    """Tell whether a game's sheets may hold so many of a thing, as they may of coins."""
    with suppress(ValueError):
        return [each.count for each in who.sheets[0].supplies_in(f"{count} {supply.name}")] == [count]
    return False


def _recount(loaded: LoadedFight, who: Combatant, supply: Supply, left: int, remark: str = "") -> None:
    if left > MAX_COUNT and not _sheet_takes(who, supply, left):
        raise AffrayError(message("Nobody carries more than {most:,} of one thing.", most=MAX_COUNT))
    loaded.ctx.set(who, supply.left, left)
    if left:
        loaded.say(CARRIES, who=who, item=counted(supply, left), remark=remark)
        return
    if supply.worn:
        _rewrite(loaded, who, supply._replace(count=0))
    loaded.say(GIVES_UP, who=who, item=supply.name)


def _rewrite(loaded: LoadedFight, who: Combatant, change: Supply) -> None:
    """Change somebody's sheet, and note it for the fights that follow."""
    keys = loaded.scene.origins[who].entrant.model_dump(exclude_defaults=True)
    loaded.scene_changed = True
    loaded.scene.rewrite(
        who, checked(Entrant, who.sheets[0].with_supplies(keys, [change]), place_of(who.name))
    )
    others = (each for each in loaded.ctx.get(who, FOUND_AND_LOST) if each[0] != change.name)
    loaded.ctx.set(who, FOUND_AND_LOST, (*others, (change.name[:], change.count, change.unit)))
