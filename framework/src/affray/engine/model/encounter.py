"""The encounter format, and the checking of data against a model."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise
from math import inf
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictInt,
    ValidationError,
    model_validator,
)

from affray.engine.plugins.sheets import Model, Setting, Table
from affray.errors import AffrayError, PluginError, described
from affray.messages import joined, message, placed, proper_name
from affray.spelling import fold
from affray.validation_errors import complaint
from affray.vocabulary import Keyword

M = TypeVar("M", bound=Model)

MAX_COMBATANTS = 2_000
MAX_SIDES = 20
MAX_ROUNDS = 10_000
MAX_NAME = 80

_FROM = Keyword("from (a bestiary's creature)")
_PLAYERS_SIDE = re.compile(
    "(the|our|les?|la|l|nos|notre)?(party|players?(characters)?|pcs?|characters|heroe?s|adventurers|us"
    "|groupe|joueurs|pjs?|personnages(joueurs)?|aventuriers|nous)"
)


def _speakable(name: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not fold(name):
        raise ValueError(message("a name needs a letter or a digit"))
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise ValueError(message("a name cannot hold control characters"))
    return name


Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(_speakable)]
_ONE_OR_MORE = BeforeValidator(lambda names: [names] if isinstance(names, str) else names)


def _in_metres(length: Any) -> Any:
    """Read a length that is written with its unit. Ten feet are 3 m, as the games have it."""
    if isinstance(length, bool):
        raise ValueError(message("give a number of metres"))
    if not isinstance(length, str):
        return length
    found = re.fullmatch(r"([-+]?\d{1,7}(?:[.,]\d+)?) ?([^\d]*)", length.strip().lower())
    unit = found and next((metres for words, metres in _UNITS.items() if re.fullmatch(words, found[2])), None)
    if not found or not unit:
        raise ValueError(message('"{length}" is not a length such as 3, "3 m" or "10 ft"', length=length))
    return round(float(found[1].replace(",", ".")) * unit, 2)


_UNITS = {"|m|m[eè]t(re|er)s?": 1.0, "['’]|ft\\.?|feet|foot|pieds?": 0.3, "yds?|yards?": 0.9}
Position = Annotated[float, BeforeValidator(_in_metres), Field(ge=-100_000, le=100_000)]
Distance = Annotated[float, BeforeValidator(_in_metres), Field(ge=0, le=100_000)]
Width = Annotated[float, BeforeValidator(_in_metres), Field(gt=0, le=100_000)]


def checked_name(name: str, place: str) -> str:
    """Check a name that comes from elsewhere than a file."""
    return checked(_Named, {"name": name}, place).name


class _Named(Model):
    name: Name


class Carried(Model):
    """What a campaign's character has from their last fight. The campaign writes it, and no person."""

    tracks: dict[str, Any]
    due: tuple[tuple[Any, Annotated[int, Field(ge=0, lt=2**40)]], ...]
    same_sheet: bool


class Entrant(Model):
    """One `[[combatant]]` table. The keys that the host does not know are its sheet."""

    model_config = ConfigDict(extra="allow")

    name: Name
    side: Name
    count: Annotated[StrictInt, Field(ge=1, le=MAX_COMBATANTS)] = 1
    system: str | None = None
    hidden: bool = False
    target: Literal["same", "random", "weakest"] = "same"
    rank: Literal["front", "rear"] = "front"
    position: Position | None = None
    aloft: bool = False
    orders: Literal["tactic", "person"] = "tactic"
    rolls: Literal["auto", "real"] = "auto"
    gender: Literal["male", "female"] | None = None
    article: Annotated[str, Field(max_length=5, pattern=r"^\w*$")] | None = None
    """For a language that puts one before a name which is a common noun."""
    carried: Carried | None = None

    @classmethod
    def key_called(cls, written: str) -> str | None:
        """Also know `from`, which is gone once the table has been filled in."""
        return super().key_called(written) or ("from" if written in _FROM else None)

    def called(self, name: str) -> str:
        """Return the name of one of its copies, with what a translation needs to agree with it."""
        return proper_name(name, feminine=self.gender == "female", article=(self.article or "").lower())


class Stretch(Model):
    """A part of the field that has a width of its own. An end that is left out is never reached."""

    model_config = ConfigDict(serialize_by_alias=True)
    other_names: ClassVar[dict[str, str]] = {"start": "from", "end": "to", "until": "to"}

    start: Position | None = Field(None, alias="from")
    end: Position | None = Field(None, alias="to")
    width: Width | None = None

    @property
    def span(self) -> tuple[float, float]:
        """Where it begins and ends."""
        return -inf if self.start is None else self.start, inf if self.end is None else self.end

    @model_validator(mode="after")
    def _runs_forwards(self) -> Self:
        if self.span[0] >= self.span[1]:
            raise ValueError(message('"from" must be less than "to"'))
        return self


def _apart(stretches: tuple[Stretch, ...]) -> tuple[Stretch, ...]:
    for (_, end), (start, _) in pairwise(sorted(stretch.span for stretch in stretches)):
        if start < end:
            raise ValueError(
                message('two stretches overlap: give each a "from" at or after the "to" of the last')
            )
    return stretches


class Encounter(Model):
    """A fight as its file describes it."""

    other_names: ClassVar[dict[str, str]] = {"combatants": "combatant", "stretch": "stretches"}

    name: Name = "A fight"
    rules: Annotated[tuple[str, ...], _ONE_OR_MORE, Field(min_length=1, max_length=100)]
    disable: Annotated[tuple[str, ...], _ONE_OR_MORE] = ()
    options: dict[str, Table] = Field(default_factory=dict)
    distance: Distance | None = None
    width: Width | None = None
    stretches: Annotated[tuple[Stretch, ...], Field(max_length=50), AfterValidator(_apart)] = ()
    players: Annotated[tuple[str, ...], _ONE_OR_MORE] = ()
    outdoors: bool = False
    max_rounds: Annotated[StrictInt, Field(ge=1, le=MAX_ROUNDS)] = 100
    area_per_body: Annotated[float, Field(ge=0.1)] | None = None
    combatant: Annotated[tuple[Table, ...], Field(max_length=MAX_COMBATANTS)] = ()

    _source: str = ""

    def players_among(self, sides: Iterable[str]) -> list[str]:
        """Return the sides that `players` names or, failing that, the one whose own name says that it is theirs."""
        sides = list({fold(side): side for side in sides}.values())
        if self.players:
            return [side for side in sides if fold(side) in map(fold, self.players)]
        found = [side for side in sides if _PLAYERS_SIDE.fullmatch(fold(side))]
        return found if len(found) == 1 else []

    @property
    def players_sides(self) -> list[str]:
        """Those of the file's sides that the players are known to be on."""
        return self.players_among(map(side_of, self.combatant))

    def is_players(self, table: Table) -> bool:
        """Tell whether one of the `[[combatant]]` tables is on a side that the players are on."""
        return fold(side_of(table)) in map(fold, self.players_sides)

    @property
    def narrow(self) -> bool:
        """Whether any part of the field has a width."""
        return self.width is not None or bool(self.stretches)

    @property
    def source(self) -> str:
        """The file that it was read from, if any."""
        return self._source


def side_of(table: Table) -> str:
    """Return the side that a `[[combatant]]` table gives, or nothing."""
    return next((str(value) for key, value in table.items() if Entrant.key_called(key) == "side"), "")


def checked(model: type[M], data: Any, place: str, setting: Setting | None = None, owner: str = "") -> M:
    """Validate data, or raise an error that names the place, the cause and the nearest valid spelling."""
    try:
        return model.model_validate(data, context=setting)
    except ValidationError as error:
        domains = [each.__module__.partition(".")[0] for each in model.__mro__ if issubclass(each, Model)]
        faults = (complaint(each, domains) for each in error.errors()[:5])
        raise AffrayError(placed(place, joined(faults, "\n"))) from None
    except AffrayError as error:
        raise AffrayError(placed(place, str(error))) from None
    except Exception as error:
        if not owner:
            raise
        raise PluginError(
            message(
                "The plugin {owner} failed on {place}: {error}",
                owner=owner,
                place=place,
                error=described(error),
            )
        ) from error
