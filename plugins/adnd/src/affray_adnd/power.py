"""Abilities and spells as data: when one acts, whom it reaches, the save, and its effects."""

import inspect
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, Self, TypeVar, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from affray import Combatant, Context, Model, PluginError, Setting, fold, kind_called, look_up, message
from affray_adnd.field_types import Nested, made_by
from affray_adnd.formulas import Formula
from affray_adnd.labels import declare_labels, label
from affray_adnd.notation import SAVE_NAMES

if TYPE_CHECKING:
    from affray_adnd.sheet import AdndSheet

# fmt: off
SAME_KIND = {
    "asleep": "sleep", "charmed": "charm", "held": "hold", "paralysed": "paralysis", "paralyzed": "paralysis",
    "paralysation": "paralysis", "paralyzation": "paralysis", "diseased": "disease", "poisoned": "poison",
    "petrified": "petrification", "petrifaction": "petrification", "webbed": "web", "webs": "web",
    "energy drain": "drain", "level drain": "drain", "death magic": "death", "mental": "mind",
}
# fmt: on
"""Conditions and other words that stand for a kind."""

MAX_EFFECTS = 10


def kind_of(word: str) -> str:
    """Return the kind that a word stands for, or else the word itself."""
    word = " ".join(word.lower().split())
    return kind_called(word) or SAME_KIND.get(word, word)


def as_list(value: Any) -> list[Any]:
    """Return a key that may hold one thing, several or nothing as a list."""
    if isinstance(value, list | tuple | set | frozenset):
        return list(value)
    return [] if value is None else [value]


Words = Annotated[str, Field(max_length=200)]
Name = Annotated[str, Field(min_length=1, max_length=60), AfterValidator(lambda name: name.lower())]
Kinds = Annotated[
    frozenset[Annotated[Name, AfterValidator(kind_of)]], BeforeValidator(as_list), Field(max_length=50)
]
Bonus = Annotated[int, Field(ge=-20, le=20)]
Percent = Annotated[int, Field(ge=1, le=100)]
Level = Annotated[int, Field(ge=0, le=100)]


class Influence(NamedTuple):
    """What an ability, a spell or a creature's nature does to its bearer's numbers, for as long as it holds."""

    name: str
    to_hit: int = 0
    damage: int = 0
    saves: int = 0
    ac: int = 0
    against: frozenset[str] = frozenset()
    immune: frozenset[str] = frozenset()
    half: frozenset[str] = frozenset()
    double: frozenset[str] = frozenset()
    chance: int = 100
    move: int = 100
    dealt: int = 100
    """Both are percentages: of the bearer's move, and of the dice of their blows."""
    morale: int = 0
    bars: frozenset[str] = frozenset()
    """The sorts of creature that cannot lay a claw on the bearer."""


class Use(NamedTuple):
    """One effect of the actor's, as it reaches the target."""

    power: "Power"
    place: int
    """The effect's place in the power, by which a later step can find it with `effect_at`."""
    damage: int
    """What was rolled once for all the victims, if the power `rolls_once`."""
    halved: bool
    """The target has made a save that halves. Only an effect that `can_be_halved` is then applied."""


Names = Annotated[frozenset[Name], BeforeValidator(as_list), Field(max_length=50)]
Between = tuple[int, int] | None


class When(Model):
    """Whom one effect of an ability is kept to. Each pair of figures is the least and the most."""

    saved: bool = False
    """It acts on those who make the save, and not on those who fail."""
    only: Names = frozenset()
    spares: Names = frozenset()
    level: Between = None
    above_user: Between = None
    """The victim's level, less the user's."""
    user_level: Between = None
    hp: Between = None
    intelligence: Between = None
    face: Between = None
    """Of the ability's `die`."""


_WAYS_TO_ACT = ("apply", "reach", "influence")


class Effect(Model):
    """One thing that an ability or a spell does. Declare a kind of it with `@effect("name")`."""

    effect: str = ""
    when: Nested[When] | None = None

    own_kinds: ClassVar[frozenset[str]] = frozenset()
    """Those who are immune to one of these are spared the effect."""
    any_game: ClassVar[bool] = False
    """It has a meaning for a combatant of another game."""
    can_be_halved: ClassVar[bool] = False
    """Its `apply` heeds `use.halved`. Any other effect is negated by a save that halves."""
    only_always: ClassVar[bool] = False
    """Rules read it from the sheet, so it needs the trigger `always`."""

    @property
    def kinds(self) -> frozenset[str]:
        """What one may be immune to, so as to be spared it."""
        return self.own_kinds

    def apply(self, ctx: Context, use: Use) -> None:
        """Do it to the target. This is one step, and may queue more."""

    def worth(self, ctx: Context, power: "Power", who: Combatant) -> float:
        """Tell the tactic about how many hit points it is worth on somebody who fails any save."""
        return 0

    def affects(self, ctx: Context, who: Combatant) -> bool:
        """Tell whether it can do anything to somebody who is not immune to it."""
        return True

    def crosses(self) -> bool:
        """Tell whether it has a meaning for a combatant of another game."""
        return self.any_game

    def rolled(self, ctx: Context, power: "Power") -> int:
        """Roll the damage that it deals. Only the effect `damage` is asked."""
        return 0

    def reach(self, ctx: Context, power: "Power", others: tuple[Combatant, ...]) -> bool:
        """Find the victims in a way of its own, queue `touch_with` for each, and return True."""
        return False

    def influence(self, name: str) -> Influence | None:
        """Return what it does to the numbers of one who bears it `always`."""
        return None

    def reserves(self, power: "Power", sheet: "AdndSheet") -> list[dict[str, Any]]:
        """Return the tables of those whom it can bring into the fight."""
        return []

    def picks(self) -> tuple[str, ...]:
        """Return the names of the bearer's abilities that it can set off."""
        return ()

    def not_played(self, setting: Setting) -> str | None:
        """Say what part of it no rule plays, if any."""
        acts = any(getattr(self.__class__, name) is not getattr(Effect, name) for name in _WAYS_TO_ACT)
        return None if acts or self.only_always else self.describe()

    def describe(self) -> str:
        """Put it in a few words, as a message. By default they are its name and its keys, as a sheet has them."""
        given = self.model_dump(mode="json", exclude_defaults=True, exclude={"effect"})
        keys = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in given.items()]
        return label(self.effect) + f" ({', '.join(keys)})" * bool(keys)


E = TypeVar("E", bound=type[Effect])

EFFECTS: dict[str, type[Effect]] = {}


def effect(name: str) -> Callable[[E], E]:
    """Declare a kind of effect, under the name by which sheets ask for it."""

    def register(cls: E) -> E:
        known = EFFECTS.get(name)
        if known and (known.__module__, known.__qualname__) != (cls.__module__, cls.__qualname__):
            module = sys.modules[known.__module__]
            owner = known.__module__.partition(".")[0] if module.__package__ else module.__file__
            raise PluginError(
                message(
                    '{owner} already has an effect "{name}". Choose another name.', owner=owner, name=name
                )
            )
        _check_methods(cls)
        EFFECTS[name] = cls
        _shorthand.cache_clear()
        return cls

    return register


def _check_methods(cls: type[Effect]) -> None:
    """Raise if a method of an effect would never be called, or could not be."""
    unused = [name for name in ("apply", "worth", "describe") if getattr(cls, name) is getattr(Effect, name)]
    for name, method in vars(cls).items():
        if not inspect.isfunction(method) or name.startswith(("_", "model_")):
            continue
        if inspect.isfunction(base := vars(Effect).get(name)):
            wanted = base.__code__.co_varnames[: base.__code__.co_argcount]
            if method.__code__.co_argcount == len(wanted) and not method.__code__.co_kwonlyargcount:
                continue
            try:
                inspect.signature(method).bind(*wanted)
            except TypeError:
                raise PluginError(
                    message(
                        "{effect}.{method} must take ({names:, }).",
                        effect=cls.__name__,
                        method=name,
                        names=wanted,
                    )
                ) from None
        elif near := [each for each in unused if _one_letter_apart(each, name)]:
            raise PluginError(
                message(
                    'No rule calls {effect}.{method}. Did you mean "{name}"?',
                    effect=cls.__name__,
                    method=name,
                    name=near[0],
                )
            )


def _one_letter_apart(one: str, other: str) -> bool:
    first, second = (
        {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))} for word in (one, other)
    )
    return bool(first & second)


def _effect_of(given: Any) -> Effect:
    if isinstance(given, Effect):
        return given
    keys = dict(given) if isinstance(given, dict) else {"effect": given}
    typed = keys.pop(next((key for key in keys if fold(str(key)) == "effect"), ""), None)
    if typed is None:
        raise ValueError(message("say which effect it is: one of {effects:, }", effects=EFFECTS))
    name = look_up(str(typed), {name: name for name in EFFECTS}, message("effect"))
    return EFFECTS[name].model_validate(keys | {"effect": name})


def _needs_no_keys(kind: type[Effect]) -> bool:
    """Tell whether an effect can be played from its name alone. Any other, as a short key, is only a word."""
    return not kind.only_always and not any(field.is_required() for field in kind.model_fields.values())


@lru_cache(maxsize=1024)
def _shorthand(
    damage: str, healing: str, condition: str, on_foes: str, rounds: str, named: str
) -> tuple[Effect, ...]:
    tables: list[dict[str, Any]] = [{"effect": "heal", "amount": healing}] * bool(healing)
    tables += [{"effect": "damage", "amount": damage}] * bool(damage)
    plays = named in EFFECTS and _needs_no_keys(EFFECTS[named])
    takes = EFFECTS[named].model_fields if plays else {}
    if condition and "condition" not in takes:
        tables.append({"effect": "condition", "name": condition, "on_foes": on_foes, "rounds": rounds})
    if plays:
        shared = {"rounds": rounds, "condition": condition}
        tables.append(
            {"effect": named} | {key: shared[key] for key in shared if shared[key] and key in takes}
        )
    elif named:
        tables.append({"effect": "announce", "text": named})
    return tuple(map(_effect_of, tables))


def _pairs(table: Any) -> Any:
    return list(table.items()) if isinstance(table, dict) else table


Trigger = Literal["action", "hit", "seen", "near", "round", "harmed", "struck", "dies", "picked", "always"]
Targets = Literal["self", "ally", "foe", "area", "cone", "allies", "foes", "everyone"]
declare_labels(get_args(Targets), SAVE_NAMES)
_ANY_CASE = BeforeValidator(lambda word: word.strip().lower() if isinstance(word, str) else word)
_MISSILES = {"shots": "L/2", "damage": "1d4+1", "kinds": ["magic missile"]}


class Power(Model):
    """A monster's ability, and all that a spell shares with one."""

    name: Name
    trigger: Annotated[Trigger, _ANY_CASE] = "action"
    attacks: Annotated[tuple[Annotated[int, Field(ge=1, le=20)] | Name, ...], BeforeValidator(as_list)] = ()
    """The attacks whose hits set it off: by place in the routine, from 1, or by name."""
    natural: Annotated[int, Field(ge=1, le=20)] = 1
    margin: Annotated[int, Field(ge=0, le=20)] = 0
    """By how much the roll to hit must pass the number needed."""
    charging: bool | None = None
    """It goes only with a charge, or never with one."""
    both: bool = False
    by: Kinds = frozenset()
    """With the trigger `struck`: the kinds and the spells that set it off, in place of what they would do."""
    free: bool = False
    """It also goes off by itself, with the first melee attack of a round."""
    once: bool = False
    uses: Annotated[int, Field(ge=1, le=1000)] | None = None
    pool: Words = ""
    every: Annotated[int, Field(ge=1, le=1000)] = 1
    chance: Percent = 100
    not_while: Names = frozenset()
    """It does not work while its user has one of these conditions."""
    die: Annotated[int, Field(ge=0, le=100)] = 0
    """The faces of a die that is rolled for each victim, to pick among the effects."""
    tactic: bool = True
    """The tactic may choose it."""

    range: Formula = "6"
    """In inches. 0 is touch, and dice count as their mean."""
    targets: Annotated[Targets, _ANY_CASE] = "foe"
    count: Formula = "1"
    """How many allies or foes it reaches."""
    count_by_level: Annotated[tuple[Formula, ...], Field(max_length=30)] = ()
    """In place of `count`, when the first target is of level 0, 1, and so on."""
    costs: (
        Literal["one", "level", "hp"] | Annotated[tuple[Level, ...], Field(min_length=1, max_length=30)]
    ) = "one"
    """What each victim takes from the `count`. A list is for those of level 0, 1, and so on."""
    shots: Formula = ""
    radius: Annotated[float, Field(ge=0, le=1000)] = 10
    """In feet: of its area, or of the circle in which it finds further targets."""
    persons: bool = False
    unengaged: bool = False
    """It works only on those who are not in a melee."""
    up_to: Level | None = None
    only: Names = frozenset()
    spares: Names = frozenset()
    """Both are of races and other sorts: see `is_of`."""
    up_to_size: Literal["T", "S", "M", "L", "H"] | None = None
    only_if: Annotated[tuple[Name, ...], BeforeValidator(as_list), Field(max_length=20)] = ()
    """It works only on those who have one of these conditions."""
    touch: bool = False
    """It needs a roll to hit."""
    range_bands: bool = False
    """That roll has a missile's penalties: each third of the range is one band."""

    kinds: Kinds = frozenset()
    mental: bool = False
    dodged: bool = False
    """DEX counts on the save."""
    magical: bool = False
    save: Annotated[Literal["none", "negates", "halves"], _ANY_CASE] = "none"
    against: Annotated[
        str, AfterValidator(lambda name: look_up(name, {n: n for n in SAVE_NAMES}, message("save")))
    ] = "spell"
    save_bonus: Bonus = 0
    save_by_count: Annotated[tuple[Bonus, ...], Field(max_length=20)] = ()
    """What is added to the save when there is one target, two, and so on."""
    save_by_sort: Annotated[
        tuple[tuple[Name, Bonus], ...], BeforeValidator(_pairs), Field(max_length=20)
    ] = ()
    save_for: Nested[When] | None = None
    save_from_level: Level | None = None
    save_from_int: Level | None = None

    effects: Annotated[
        tuple[Annotated[Effect, made_by(_effect_of)], ...],
        BeforeValidator(as_list),
        Field(max_length=MAX_EFFECTS),
    ] = ()
    damage: Formula = ""
    healing: Formula = ""
    condition: Words = ""
    on_foes: Words = ""
    """The condition that foes get instead, of a spell that reaches everyone."""
    rounds: Formula = ""
    effect: Words = ""

    @model_validator(mode="before")
    @classmethod
    def _expand(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        data = cls.spelt(data)
        if data.get("effect") == "missiles":
            data = _MISSILES | {key: value for key, value in data.items() if key != "effect"}
        if str(data.get("damage")).lower() == "hp":
            data["effects"] = [
                {"effect": "damage", "amount": data.pop("damage")},
                *as_list(data.get("effects", [])),
            ]
        named = [
            each.get("effect") if isinstance(each, dict) else each
            for each in as_list(data.get("effects", []))
        ]
        # Summoning has no victim.
        return {"targets": "self"} | data if named and all(each == "summon" for each in named) else data

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if self.trigger != "hit" and (self.attacks or self.both or self.natural > 1):
            raise ValueError(message('attacks, natural and both go with trigger = "hit"'))
        if self.trigger != "hit" and (self.margin or self.charging is not None):
            raise ValueError(message('margin and charging go with trigger = "hit"'))
        if (self.trigger == "struck") != bool(self.by):
            raise ValueError(message('by goes with trigger = "struck", which needs it'))
        if self.free and self.trigger != "action":
            raise ValueError(message('free goes with trigger = "action"'))
        for each in self.all_effects:
            if each.only_always and self.trigger != "always":
                raise ValueError(
                    message('the effect "{effect}" goes with trigger = "always"', effect=each.effect)
                )
        return self

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Return a copy, which works out afresh all that follows from its keys."""
        copy = super().model_copy(update=update, deep=deep)
        for cached in vars(copy).keys() - self.__class__.model_fields.keys():
            del vars(copy)[cached]
        return copy

    @cached_property
    def all_effects(self) -> tuple[Effect, ...]:
        """Its `effects`, after those that its short keys stand for. With none at all, it is announced."""
        named = self.effect or (
            "" if self.effects or self.damage or self.healing or self.condition else self.name
        )
        if not self.effect and named:
            return (_effect_of({"effect": "announce", "text": named}),)
        return (
            _shorthand(self.damage, self.healing, self.condition, self.on_foes, self.rounds, named)
            + self.effects
        )

    @property
    def title(self) -> str:
        """The name of what it does: its own, or that of the spell that an item copies."""
        return self.name

    @cached_property
    def hostile(self) -> bool:
        """Whether it is aimed at foes."""
        return self.trigger not in ("round", "struck", "always") and self.targets in (
            "foe",
            "area",
            "cone",
            "foes",
        )

    @cached_property
    def nature(self) -> frozenset[str]:
        """What one may be immune to, so as to be spared the whole of it."""
        gaze = self.trigger in ("seen", "near") and "gaze" in self.name.split()
        return self.kinds.union(
            [self.title], ["mind"] * self.mental, ["spells"] * self.magical, ["gaze"] * gaze
        )

    @property
    def rolls_once(self) -> bool:
        """Whether its first damage is rolled beforehand, once for all whom it reaches."""
        return self.trigger in ("action", "dies") and not (self.touch or self.shots)

    def not_played(self, setting: Setting) -> Iterator[str]:
        """Yield whatever part of it no rule plays."""
        name = label(self.name)
        for each in self.all_effects:
            if what := each.not_played(setting):
                yield what if what.startswith(self.name) else message("{name}: {what}", name=name, what=what)
            elif self.hostile and setting.foes - {"adnd"} and not each.crosses():
                yield message("{name}, against other games", name=name)
            elif self.trigger == "always" and not (
                each.only_always or each.influence("") or each.effect == "condition"
            ):
                yield message("{name}: {effect}, at all times", name=name, effect=each.describe())
