"""Fills in a `[[combatant]]` table from the bestiaries of a fight's plugins."""

from collections.abc import Iterator

from affray.engine.model.encounter import Entrant
from affray.engine.plugins.creature_sources import Listing
from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.rulebook import Rulebook
from affray.engine.plugins.sheets import Sheet, Table
from affray.errors import AffrayError, PluginError
from affray.messages import message
from affray.spelling import did_you_mean, fold, name_key

MAX_VARIANTS = 10
"""How many entries may be `from` one another in a row."""


def from_bestiary(table: Table, book: Rulebook) -> Table:
    """Fill in a table that says whom it is `from`, or that is a creature's name with no sheet of its own."""
    keys = Entrant.spelt(table)
    source = keys.pop("from", None)
    own = _sheet_keys(keys, book)
    for plugin, system, sheet in bestiaries(book, keys.get("system")):
        if source is None and plugin.defers and "system" not in keys and book.systems != [system]:
            continue
        if source is None and sheet.stands_alone(own):
            # Keys that are a whole sheet in one game are not changes to another game's creature.
            return table
        typed = str(keys.get("name") if source is None else source)
        if plugin.bestiary and (found := plugin.bestiary.find(typed)):
            source_name = {sheet.source_key: found.name} if sheet.source_key else {}
            ready = source_name | whole(found, plugin, system, book)
            name = found.spelling_of(typed)
            keys = named_singly(keys, name)
            return {"name": name} | _over(ready, keys, sheet, book) | {"system": ready["system"]}
    if source is None:
        return table
    names = (each.name for plugin, *_ in bestiaries(book) for each in plugin.bestiary or ())
    fault = message('from: "{name}" is neither on the roster nor in a bestiary of these rules.', name=source)
    raise AffrayError(fault + did_you_mean(str(source), names))


def named_singly(keys: Table, name: str) -> Table:
    """Give a creature's own name to copies that were written in the plural, so that none is "Ghouls 1"."""
    written = str(keys.get("name"))
    plural = name_key(written) == name_key(name) and len(fold(written)) != len(fold(name))
    return keys | {"name": name} if plural and keys.get("count", 1) != 1 else keys


def in_bestiary(book: Rulebook, system: str, name: str) -> bool:
    """Tell whether one of a system's bestiaries has a creature."""
    return any(plugin.bestiary and plugin.bestiary.find(name) for plugin, *_ in bestiaries(book, system))


def with_article(entrant: Entrant, book: Rulebook) -> Entrant:
    """Give the gender and the article to a name that is a creature's in the reader's language."""
    nouns = (plugin.bestiary.noun(entrant.name) for plugin, *_ in bestiaries(book) if plugin.bestiary)
    if entrant.article is not None or not (noun := next(filter(None, nouns), None)):
        return entrant
    return entrant.model_copy(
        update={"article": noun.article, "gender": "female" if noun.feminine else "male"}
    )


def bestiaries(book: Rulebook, system: object = None) -> Iterator[tuple[Plugin, str, type[Sheet]]]:
    """Yield each plugin that has a bestiary, with its system and that system's sheet: the strongest first."""
    for plugin in sorted(book.plugins.values(), key=lambda plugin: not plugin.defers)[::-1]:
        name = min(book.scopes[plugin.name], key=lambda each: (book.plugins[each].defers, each))
        name = plugin.name if plugin.sheet else name
        if (
            plugin.bestiary
            and (sheet := book.plugins[name].sheet)
            and fold(str(system or name)) == fold(name)
        ):
            yield plugin, name, sheet


def whole(listing: Listing, plugin: Plugin, system: str, book: Rulebook, depth: int = 0) -> Table:
    """Return an entry's keys, over those of the one that it is `from`."""
    keys, sheet = dict(listing.keys), book.plugins[system].sheet
    if (source := keys.pop("from", None)) is None:
        return {"system": system} | keys
    # A module's troll may be from the troll of its game.
    bases = ((each, each.bestiary.find(source)) for each, *_ in bestiaries(book, system) if each.bestiary)
    owner, base = next(((each, base) for each, base in bases if base and base is not listing), (plugin, None))
    if base is None or sheet is None or depth == MAX_VARIANTS:
        fault = message(
            'The bestiary of {plugin} cannot make "{name}" from "{source}".',
            plugin=plugin.name,
            name=listing.name,
            source=source,
        )
        raise PluginError(fault)
    return _over(whole(base, owner, system, book, depth + 1), keys, sheet, book)


def _sheet_keys(keys: Table, book: Rulebook) -> Table:
    others = set(map(fold, [*Entrant.model_fields, *book.plugins]))
    return {key: value for key, value in keys.items() if fold(key) not in others}


def _over(base: Table, keys: Table, sheet: type[Sheet], book: Rulebook) -> Table:
    theirs, own = _sheet_keys(base, book), _sheet_keys(keys, book)
    others = {key: value for key, value in (base | keys).items() if key not in theirs and key not in own}
    try:
        return others | sheet.overridden(theirs, own)
    except ValueError as error:
        raise AffrayError(str(error)) from None
