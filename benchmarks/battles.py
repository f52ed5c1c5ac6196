"""Measure how troops fare as units against how they fare singly, and how fair whole sides of two games are.

python benchmarks/battles.py [SEED [MATCH_UPS [FIGHTS]]]
python benchmarks/battles.py chosen [FIGHTS]
python benchmarks/battles.py sides [FIGHTS]
"""

import sys
import tomllib
from collections.abc import Iterable, Iterator
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import mean
from typing import Any, NamedTuple

from affray import FIGHT, Context, Encounter, Fight, Moment, Plugin, load
from affray.sim import simulate
from affray.table.files.plugins import installed
from affray_battledawn.units.unit import BATTLE, HIT_POINTS

Keys = dict[str, Any]

SYSTEMS = ["adnd", "battledawn", "d20pool", "polaris"]
FEWEST, MOST = 4, 60
PILOT_FIGHTS = 16
ALLOWED_GAP = 15


def adnd(dice: Random, shoots: bool) -> tuple[str, Keys]:
    """Draw men-at-arms, archers or monsters."""
    if shoots or dice.random() < 0.25:
        level, armour = dice.randint(1, 3), dice.choice(["leather", "chain mail"])
        weapons = ["long bow", "short sword"] if shoots else [dice.choice(["long sword", "mace", "spear"])]
        keys = {"class": "fighter", "level": level, "hp": 6 * level, "armour": armour, "weapons": weapons}
        return f"fighters {level}", keys
    hit_dice = dice.choice([1, 1, 2, 3, 4])
    damage = dice.choice(
        ["#AT 1; D 1-6", "#AT 1; D 1-8", "#AT 1; D 2-8", "#AT 1; D 1-10", "#AT 2; D 1-4/1-4"]
    )
    points = round(hit_dice * dice.uniform(3.5, 5.5))
    return f"monsters {hit_dice} HD", {
        "stats": f"AC {dice.randint(4, 8)}; HD {hit_dice}; hp {points}; {damage}"
    }


def battledawn(dice: Random, shoots: bool) -> tuple[str, Keys]:
    """Draw Earthdawn's soldiers."""
    weapon, rank = dice.choice(["short sword", "spear", "broadsword", "battle axe"]), dice.randint(1, 4)
    return "Earthdawn", {
        "attributes": {name: dice.randint(9, 16) for name in ("dex", "str", "tou", "wil")},
        "ranks": {"melee": rank, "missile": rank},
        "armour": dice.choice(["padded cloth", "leather", "hardened leather", "ring"]),
        "weapons": [weapon, *["longbow"] * shoots],
    }


def d20pool(dice: Random, shoots: bool) -> tuple[str, Keys]:
    """Draw the forum game's soldiers."""
    skill, weapon = dice.randint(7, 12), {"name": "sword", "damage": dice.choice(["1d6", "1d8", "1d8+1"])}
    return "d20pool", {
        "hp": dice.randint(14, 28),
        "armour": dice.randint(0, 2),
        "skills": {"strike": skill, "straight_shot": skill, "dodge": dice.randint(5, 10)},
        "weapons": [weapon, *[{"name": "crossbow", "damage": "1d8"}] * shoots],
    }


def polaris(dice: Random, shoots: bool) -> tuple[str, Keys]:
    """Draw Polaris's soldiers."""
    skill = dice.randint(9, 13)
    return "Polaris", {
        "attributes": {name: dice.randint(11, 14) for name in ("FOR", "CON", "COO", "ADA", "PER", "VOL")},
        "skills": {"melee": skill, "handguns": skill},
        "armour": dice.randint(2, 6),
        "weapons": [dice.choice(["sabre", "axe"]), *["pistol"] * shoots],
    }


TROOPS = dict(zip(SYSTEMS, (adnd, battledawn, d20pool, polaris), strict=True))


class MatchUp(NamedTuple):
    """Two bodies of troops. Each sheet has a `count`."""

    labels: tuple[str, ...]
    sheets: tuple[Keys, ...]
    distance: int

    def with_counts(self, *counts: int) -> "MatchUp":
        """Return the same troops in other numbers."""
        pairs = zip(self.sheets, counts, strict=True)
        return self._replace(sheets=tuple(sheet | {"count": count} for sheet, count in pairs))

    def encounter(self, *, as_units: bool) -> Encounter:
        """Return the fight. Battledawn's round has no surprise, so neither has the fight between individuals."""
        systems = {sheet["system"] for sheet in self.sheets} | ({"battledawn"} if as_units else set())
        sides = [
            sheet
            | {"name": name, "side": name}
            | ({"count": 1, "battledawn": {"unit": sheet["count"]}} if as_units else {})
            for name, sheet in zip(("Red", "Blue"), self.sheets, strict=True)
        ]
        return Encounter(
            rules=sorted(systems, key=lambda system: (system == "battledawn", system)),
            disable=["adnd.surprise"] * ("adnd" in systems),
            distance=self.distance,
            max_rounds=300,
            combatant=sides,
        )

    def as_copies(self) -> "MatchUp":
        """Return the same troops, with AD&D's given the hit points that all members of their unit would have."""
        ctx = Fight.start(self.encounter(as_units=True)).look().ctx
        pairs = zip(self.sheets, ctx.scene.combatants, strict=False)
        return self._replace(
            sheets=tuple(
                sheet | ({"hp": ctx.get(unit, HIT_POINTS)} if sheet["system"] == "adnd" else {})
                for sheet, unit in pairs
            )
        )

    def __str__(self) -> str:
        pairs = zip(self.sheets, self.labels, strict=True)
        return " v ".join(f"{sheet['count']} {label}" for sheet, label in pairs)


in_segments = Plugin("in_segments", "Individuals fight in Battledawn's segments, as units do.")


@in_segments.rule("battle", "Every fight is a battle.", any_system=True).at(Moment.OPENING)
def call_it_a_battle(ctx: Context) -> None:
    """Battledawn orders the round side by side once this is set."""
    ctx.set(FIGHT, BATTLE, True)


PLUGINS = {**installed(), in_segments.name: in_segments}


def share_won(encounter: Encounter, fights: int, seed: int = 0) -> float:
    """Return the percentage of the decided fights that the first side wins."""
    first, second = simulate(
        encounter, fights, seed=seed, fast=fights > 100, jobs=1, plugins=PLUGINS
    ).wins.values()
    return 100 * first / (first + second) if first + second else 50


def draw(dice: Random) -> MatchUp:
    """Draw two kinds of troops, of one game half the time, in numbers that make a contest of it.

    Numbers drawn blindly would mostly give 100 to 0 either way, and show nothing. So pilot fights between
    individuals find about the even ratio, and the numbers are then moved off it by up to a fifth.
    """
    first = dice.choice(SYSTEMS)
    second = first if dice.random() < 0.5 else dice.choice([each for each in SYSTEMS if each != first])
    labels, sheets, shooting = [], [], [dice.random() < 0.2 for _ in range(2)]
    for system, shoots in zip((first, second), shooting, strict=True):
        label, keys = TROOPS[system](dice, shoots)
        labels.append(label + ", shooting" * shoots)
        sheets.append(keys | {"system": system})
    match_up = MatchUp(tuple(labels), tuple(sheets), 40 if any(shooting) else 0)
    size, ratio = dice.randint(8, 30), 1.0

    def sized(ratio: float) -> MatchUp:
        return match_up.with_counts(
            *(min(max(round(size * ratio**sign), FEWEST), MOST) for sign in (0.5, -0.5))
        )

    for pilot in range(PILOT_FIGHTS):
        won = share_won(sized(ratio).encounter(as_units=False), 1, seed=10**6 + pilot) > 50
        ratio *= 2 ** ((-1 if won else 1) / (1 + pilot / 2))
    return sized(ratio * 1.2 ** dice.uniform(-1, 1))


def match_ups(seed: int, number: int) -> Iterator[MatchUp]:
    """Draw some match-ups. Each has dice of its own, so that a longer list begins with the shorter."""
    return (draw(Random(f"{seed}/{place}")) for place in range(number))


def drawn(seed: int = 1, number: int = 30, fights: int = 400) -> bool:
    """Compare match-ups that are drawn at random."""
    return compare(match_ups(seed, number), fights)


def chosen(fights: int = 400) -> bool:
    """Compare the match-ups of battles.toml, which have the abilities and rolled hit points that drawn ones lack."""
    tables = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["match_up"]
    return compare((MatchUp(**table) for table in tables), fights)


def gaps_without_the_texts_rules(
    match_up: MatchUp, singly: float, as_units: float, fights: int
) -> list[float]:
    """Return the gap with each difference that the text makes taken away, and then with all three.

    Units are spared breaking and the rule on small hits. Individuals are given segments, and equal hit points.
    """
    units, copies = match_up.encounter(as_units=True), match_up.as_copies()
    spared = (*units.disable, "battledawn.breaking", "battledawn.casualties")
    unbroken = share_won(units.model_copy(update={"disable": spared}), fights)

    def side_by_side(troops: MatchUp) -> float:
        rules = (in_segments.name, *units.rules)
        return share_won(troops.encounter(as_units=False).model_copy(update={"rules": rules}), fights)

    segmented = both = side_by_side(match_up)
    copied = singly
    if any("from" in sheet for sheet in match_up.sheets):
        copied, both = share_won(copies.encounter(as_units=False), fights), side_by_side(copies)
    return [unbroken - singly, as_units - segmented, as_units - copied, unbroken - both]


def compare(all_of_them: Iterable[MatchUp], fights: int) -> bool:
    """Print each match-up both ways, and look into each wide gap. Tell whether the text accounts for all."""
    print("| Match-up | Singly | As units | Gap | No breaking | Both in segments | Both copies | All three |")
    print("|---" + "|--:" * 7 + "|")
    gaps, reversed_, unexplained = [], 0, 0
    for match_up in all_of_them:
        singly, as_units = (share_won(match_up.encounter(as_units=each), fights) for each in (False, True))
        gaps.append(abs(as_units - singly))
        reversed_ += (singly - 50) * (as_units - 50) < 0
        others = (
            gaps_without_the_texts_rules(match_up, singly, as_units, fights) if gaps[-1] > ALLOWED_GAP else []
        )
        unexplained += bool(others) and abs(others[-1]) > ALLOWED_GAP
        cells = " | ".join(f"{gap:+.0f}" for gap in (as_units - singly, *others))
        print(f"| {match_up} | {singly:.0f} | {as_units:.0f} | {cells} |", flush=True)
    number, close = len(gaps), sum(gap <= ALLOWED_GAP for gap in gaps)
    print(
        f"\n{close} of {number} are within {ALLOWED_GAP} points, and {number - reversed_} keep their favourite."
    )
    print(f"The mean gap is {mean(gaps):.1f} points, and the widest {max(gaps):.0f}.")
    print(f"{unexplained} of the wide gaps stay open without the text's rules.")
    return not unexplained


def sides(fights: int = 2000) -> bool:
    """Print how sides of two games' ordinary soldiers fare. Tell whether all are within 40 to 60 %."""
    everybody = load(Path(__file__).parents[1] / "examples/soldiers.toml").combatant
    soldiers = {each["system"]: each for each in everybody if each["side"] == "soldiers"}
    print("| Soldiers | Against | Five a side | Twenty a side | Units of five | Units of twenty |")
    print("|---|---|--:|--:|--:|--:|")
    shares = []
    for pair in combinations(SYSTEMS, 2):
        match_up = MatchUp(pair, tuple(soldiers[system] for system in pair), 0)
        cells = []
        for as_units in (False, True):
            for count in (5, 20):
                encounter = match_up.with_counts(count, count).encounter(as_units=as_units)
                # Under the first's round and under the second's. Units have Battledawn's.
                orders = [encounter.rules] if as_units else [pair[::-1], pair]
                row = [share_won(encounter.model_copy(update={"rules": each}), fights) for each in orders]
                cells.append(" / ".join(f"{share:.0f}" for share in row))
                shares += row
        print(f"| {' | '.join([*pair, *cells])} |", flush=True)
    return all(40 <= share <= 60 for share in shares)


if __name__ == "__main__":
    study = {"sides": sides, "chosen": chosen}.get("".join(sys.argv[1:2]), drawn)
    sys.exit(not study(*map(int, sys.argv[1 + (study is not drawn) :])))
