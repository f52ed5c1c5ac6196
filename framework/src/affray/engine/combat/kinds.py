"""The kinds of blow that mean the same in every game."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from affray.engine.model.values import Blow
from affray.messages import message
from affray.spelling import fold, suggest

# fmt: off
KINDS = {
    # kind       other words for it
    "fire":      ("flame", "flaming", "heat", "burning", "feu", "flamme", "chaleur"),
    "cold":      ("frost", "ice", "froid", "glace", "givre"),
    "lightning": ("electricity", "electrical", "electric", "foudre", "électricité", "éclair"),
    "acid":      ("corrosion", "corrosive", "acide"),
    "poison":    ("venom", "venin"),
    "gas":       ("gases", "gaz"),
    "sound":     ("sonic", "sonique"),
    "holy":      ("sacré", "bénit"),
    "edged":     ("slashing", "cutting", "sharp", "tranchant"),
    "piercing":  ("pointed", "perforant"),
    "blunt":     ("bludgeoning", "crushing", "contondant"),
    "silver":    ("silvered", "argent"),
    "iron":      ("cold iron", "fer", "fer froid"),
    "magic":     ("magical", "enchanted", "magique", "magie"),
}
"""Each kind of blow, with the other English and French words that name it."""
# fmt: on

PHYSICAL = frozenset(["edged", "piercing", "blunt"])
"""How a weapon wounds."""
MATERIALS = frozenset(["silver", "iron"])
"""What a weapon may be made of."""

_SPELLINGS = {fold(word): message(kind) for kind, words in KINDS.items() for word in (kind, *words)}


def kind_called(word: str) -> str | None:
    """Return the kind that an English or a French word names, if it names one."""
    return _SPELLINGS.get(fold(word))


def weapon_blow(kinds: Iterable[str], plus: int, *, usual: str, source: str) -> Blow:
    """Return a blow, with no amount yet, of a weapon whose sheet gives some `kinds` and a `plus`.

    It wounds in the `usual` way if the kinds only say what it is made of.
    A plus makes it magic, and magic is at least +1.
    """
    given = frozenset(kinds)
    plus = plus or int("magic" in given)
    added = [usual] * (given <= MATERIALS | {"magic"}) + ["magic"] * bool(plus)
    return Blow(0, kinds=given.union(added), plus=plus, source=source)


def _known(word: str) -> str:
    if kind := kind_called(word):
        return kind
    spellings = [*KINDS, *(other for others in KINDS.values() for other in others)]
    raise ValueError(message('unknown kind "{word}".', word=word) + suggest(word, spellings))


Kinds = Annotated[
    tuple[Annotated[str, AfterValidator(_known)], ...],
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
    Field(max_length=20),
]
"""The type of a field that holds kinds, in English or French."""
