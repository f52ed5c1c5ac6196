"""The words by which an order names an item, or one of the things that it does."""

from collections import Counter
from collections.abc import Callable, Iterator

from affray import Combatant, fold
from affray_adnd.items.item import Item
from affray_adnd.labels import label
from affray_adnd.sheet import AdndSheet


def _spellings(item: Item) -> Iterator[str]:
    _, _, what = item.name.removesuffix(f" ({item.note})").partition(" of ")
    yield from item.written
    if item.sort not in ("worn", "gear", "weapon", "ammunition"):
        yield item.sort
    if what:
        head = item.name.split()[0]
        yield from (what, f"{what} {head}", f"{head} {what}", f"{head}s of {what}")  # not shown
        words = what.replace("-", " ").split()
        yield from (" ".join(words[start:]) for start in range(1, len(words)))
    if item.special:
        *rest, last = item.name.split()
        yield from (item.name.replace("s +", " +").removesuffix("s"), " ".join([last, *rest]))


def _choices(item: Item) -> Iterator[tuple[str, str]]:
    """Yield each further spelling, with the name that it stands for."""
    names = [each.name for each in item.functions] or [item.name]
    for name in names:
        if name == item.name:
            yield from ((each, name) for each in _spellings(item))
            continue
        part = name.removeprefix(f"{item.name}: ")
        yield part, name
        # Where the item's name alone means something, "wand" must not begin another choice.
        for each in (item.name, *_spellings(item)) if item.name not in names else ():
            ways = (f"{each} {part}", f"{part} with {each}", f"{part} from {each}")  # not shown
            yield from ((way, name) for way in ways)


def item_names(wanted: Callable[[Item], bool]) -> Callable[[Combatant], dict[str, str]]:
    """Return the choices of an action that takes some items. A spelling that two of them share is left out."""

    def choices(who: Combatant) -> dict[str, str]:
        sheet = who.sheet(AdndSheet)
        items = [each for each in sheet.items if wanted(each)]
        names = [name[:] for item in items for name in [each.name for each in item.functions] or [item.name]]
        others = dict.fromkeys(pair for item in items for pair in _choices(item))
        meanings = Counter(word for word, _ in {(fold(word), name) for word, name in others})
        taken = {*map(fold, (*names, *sheet.powers_by_name, *sheet.arms))}
        spelt = {
            word: name[:] for word, name in others if meanings[fold(word)] == 1 and fold(word) not in taken
        }
        return {label(name): name for name in names} | spelt

    return choices


usable_names = item_names(lambda item: not item.fits and item.sort != "weapon")
missile_item_names = item_names(lambda item: item.sort == "flask" or item.special)
special_ammunition_names = item_names(lambda item: item.special)
