"""How a creature's nature and its abilities are played, in words."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from affray import joined, message
from affray_adnd.gear import Weapon
from affray_adnd.labels import label, labels, remark
from affray_adnd.power import Effect, Power
from affray_adnd.sheet_keys import SheetKeys

if TYPE_CHECKING:
    from affray_adnd.sheet import AdndSheet

_TRIGGERS = {
    "hit": message("on a hit"),
    "seen": message("on sight"),
    "round": message("each round"),
    "harmed": message("when wounded"),
    "dies": message("on its death"),
    "picked": message("when picked"),
}


_SIZES = {
    "T": message("tiny"),
    "S": message("small"),
    "M": message("man-sized"),
    "L": message("large"),
    "H": message("huge"),
    "G": message("gargantuan"),
}


def describe_in_full(sheet: "AdndSheet") -> Iterator[str]:
    """Yield the lines of a stat block."""
    morale = sheet.morale
    figures = [
        sheet.hit_dice and sheet.rank,
        sheet.hp and message("hp {points:, }", points=sheet.hp),
        sheet.ac is not None and message("AC {ac}", ac=sheet.ac),
        sheet.armour and label(sheet.armour.name),
        sheet.attack_base is not None and message("THAC0 {roll}", roll=sheet.attack_base),
        sheet.move is not None and message('move {inches:g}"', inches=sheet.move),
        morale and morale.dice and message("morale {score}", score=morale.score),
        sheet.xp and _experience(sheet.xp),
    ]
    yield joined(filter(None, figures))
    nature = [
        _SIZES[sheet.size],
        *labels(sorted(sheet.traits - {"undead", "mindless"})),
        label(sheet.alignment),
        sheet.intelligence and message("intelligence: {rating}", rating=label(sheet.intelligence)),
        *describe_nature(sheet),
    ]
    yield joined(filter(None, nature))
    if sheet.routine:
        yield message("attacks: {attacks:, }", attacks=[_attack(each) for each in sheet.routine])
    used = {each.name for each in sheet.routine}
    if others := dict.fromkeys(each for each in (*sheet.weapons, *sheet.missiles) if each.name not in used):
        yield message("other weapons: {attacks:, }", attacks=[_attack(each) for each in others])
    if saves := sheet.saving_throws:
        each_save = [label(name) + f" {number}" for name, number in saves._asdict().items()]
        yield message("saves: {saves:, }", saves=each_save)
    for power in sheet.powers:
        what = describe_power(power)
        yield (
            message("{name}: {what}", name=label(power.name), what=what)
            if power.trigger == "always"
            else what
        )
    if sheet.spells:
        yield message("spells: {spells:, }", spells=labels(each.name for each in sheet.spells))
    if sheet.notes:
        yield remark(sheet.notes)


def _experience(printed: str) -> str:
    base, _, each = printed.removesuffix("/hp").partition("+")
    if each and printed.endswith("/hp"):
        return message("XP {base}+{each}/hp", base=base, each=each)
    return message("XP {points}", points=printed)


def _attack(weapon: Weapon) -> str:
    plus = f"{weapon.plus:+}" * bool(weapon.plus)
    return joined(filter(None, [label(weapon.name), plus, weapon.damage, *labels(sorted(weapon.kinds))]), " ")


def describe_nature(sheet: SheetKeys) -> Iterator[str]:
    """Yield what is unusual in a creature, apart from its abilities."""
    yield from labels(sorted(sheet.traits & {"undead", "mindless"}))
    if sheet.fly:
        yield message('flies {inches:g}"', inches=sheet.fly)
    if sheet.surprises_on != 2:
        yield message("surprises on 1-{most}", most=sheet.surprises_on)
    if sheet.surprised_on:
        yield message("surprised on {faces} in {die}", faces=sheet.surprised_on, die=sheet.surprise_die)
    elif sheet.surprised_on == 0:
        yield message("never surprised")
    if sheet.magic_resistance:
        yield message("{percent} % magic resistance", percent=sheet.magic_resistance)


def describe_power(power: Power) -> str:
    """Say when an ability acts, on whom, what it does, and what a save does."""
    effects = [describe_effect(each, power.die) for each in power.all_effects]
    if power.trigger == "always":
        return joined(effects)
    if power.hostile:
        # A translation may need to say whose condition it is.
        effects = [
            message("{victims_state}", victims_state=text) if each.effect in ("condition", "sleep") else text
            for each, text in zip(power.all_effects, effects, strict=True)
        ]
    parts = [*_when(power), *_on_whom(power), *effects, *[_save(power)] * (power.save != "none")]
    return message("{name}: {what}", name=label(power.name), what=joined(parts))


def describe_effect(effect: Effect, die: int) -> str:
    """Put an effect in a few words, with whom it is kept to."""
    if not (when := effect.when):
        return effect.describe()
    bands = (
        (when.level, message("level")),
        (when.above_user, message("levels above the user")),
        (when.user_level, message("user's level")),
        (when.hp, message("hp")),
        (when.intelligence, message("INT")),
    )
    kept = [
        when.saved and message("after a save"),
        when.only and message("only {sorts:/}", sorts=labels(sorted(when.only))),
        when.spares and message("spares {races:/}", races=labels(sorted(when.spares))),
        *(
            message("{figure} {least} to {most}", figure=name, least=ends[0], most=ends[1])
            for ends, name in bands
            if ends
        ),
        when.face and message("{faces} in {die}", faces=when.face[1] - when.face[0] + 1, die=die),
    ]
    return message("{name} ({effect})", name=effect.describe(), effect=joined(filter(None, kept)))


def _when(power: Power) -> Iterator[str]:
    if power.trigger == "near":
        yield message("within {feet:g} ft", feet=power.radius)
    elif power.by:
        yield message("when struck by {kinds:or}", kinds=labels(sorted(power.by)))
    elif power.free:
        yield message("as well as its attacks")
    elif power.trigger != "action":
        yield _TRIGGERS[power.trigger]
    if power.attacks:
        yield message("with attack {attacks:or}", attacks=labels(map(str, power.attacks)))
    if power.natural > 1:
        yield message("on {roll} or more", roll=power.natural)
    if power.margin:
        yield message("on {points} more than it needs to hit", points=power.margin)
    if power.charging is not None:
        yield message("at the charge") if power.charging else message("except at the charge")
    if power.both:
        yield message("with both claws")
    if power.chance < 100:
        yield message("{percent} %", percent=power.chance)
    if power.uses:
        yield message("{uses} a day", uses=power.uses)
    if power.every > 1:
        yield message("every {rounds:round|rounds}", rounds=power.every)


def _on_whom(power: Power) -> Iterator[str]:
    if power.trigger == "action" and power.targets in ("foes", "everyone"):
        # These are centred on their user, so a range says nothing.
        yield joined([label(power.targets), message("within {feet:g} ft", feet=power.radius)], " ")
    elif power.trigger == "action" and power.hostile:
        yield message('{targets}, {inches}"', targets=label(power.targets), inches=power.range)
    if power.up_to is not None:
        yield message("up to level {level}", level=power.up_to)
    if power.only:
        yield message("only {sorts:/}", sorts=labels(sorted(power.only)))
    if power.up_to_size:
        yield message("up to size {size}", size=power.up_to_size)
    if power.only_if:
        yield message("on one who is {conditions:or}", conditions=labels(power.only_if))
    if power.spares:
        yield message("spares {races:/}", races=labels(sorted(power.spares)))
    if kinds := power.kinds - {power.name, "death"}:
        yield message("{kinds:/}", kinds=labels(sorted(kinds)))


def _save(power: Power) -> str:
    against, bonus = label(power.against), power.save_bonus
    if power.save == "negates" and bonus:
        return message("a save against {category} at {bonus:+} negates", category=against, bonus=bonus)
    if power.save == "negates":
        return message("a save against {category} negates", category=against)
    if bonus:
        return message("a save against {category} at {bonus:+} halves", category=against, bonus=bonus)
    return message("a save against {category} halves", category=against)
