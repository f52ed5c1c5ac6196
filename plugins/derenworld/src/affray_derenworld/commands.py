"""Look-ups for between fights: `affray derenworld encumbrance`, `spell-recovery`, `training`, `slots` and `coins`."""

from math import isnan
from typing import Annotated, Any

import typer
from pydantic import ValidationError

from affray import AffrayError, json_or_text, message
from affray_adnd import Abilities, AdndSheet
from affray_derenworld import tables
from affray_derenworld.slots import slots_of

app = typer.Typer(help=message("Look up Derenworld's rules for between fights."), no_args_is_help=True)

HEAVIEST = 100_000


def _score(flag: str, text: str) -> Any:
    return typer.Option(flag, min=1, max=25, help=text)


@app.command()
@json_or_text
def encumbrance(
    strength: Annotated[str, typer.Option("--str", help=message('From 1 to 25, or exceptional: "18/76".'))],
    kg: Annotated[float, typer.Option(min=0, max=HEAVIEST, help=message("The weight carried."))] = 0,
    gp: Annotated[int, typer.Option(min=0, max=10**7, help=message("Gold pieces carried besides."))] = 0,
) -> tuple[dict[str, Any], str]:
    """Show how heavy a load is, and what it does to move and aim."""
    try:
        scores = Abilities.model_validate({"str": strength})
    except ValidationError:
        raise AffrayError(
            message(
                '--str: "{strength}" is not a strength from 1 to 25, or 18/01 to 18/00.', strength=strength
            )
        ) from None
    if isnan(kg):
        raise AffrayError(message("--kg: give a weight."))
    kg = round(kg + gp * tables.GOLD_PIECE_KG, 3)
    load = tables.load_of(kg, scores.strength, scores.exceptional)
    limits = tables.load_limits(scores.strength, scores.exceptional)
    begins = {each.name: limit for each, limit in zip(tables.LOADS[1:], limits, strict=True)}
    return (
        {"load": load.name, "move": float(load.move), "to_hit": load.to_hit, "kg": kg, "begins_at": begins},
        message(
            "{kg:g} kg at STR {strength}: load {load}, move ×{move}, to hit {to_hit}.\nLoads begin at: {limits:, }.",
            kg=kg,
            strength=strength,
            load=load.name,
            move=load.move,
            to_hit=load.to_hit,
            limits=[message("{load} {kg} kg", load=name, kg=limit) for name, limit in begins.items()],
        ),
    )


@app.command("spell-recovery")
@json_or_text
def spell_recovery(
    levels: Annotated[
        int, typer.Option(min=1, max=1000, help=message("The levels of all the spells, added up."))
    ],
    score: Annotated[int, _score("--score", message("A mage's INT, or a cleric's WIS."))],
) -> tuple[dict[str, Any], str]:
    """Show how long spells take to memorise again."""
    minutes = tables.recovery_minutes(levels, score)
    return {"minutes": minutes}, message("{n:minute|minutes}.", n=minutes)


@app.command()
@json_or_text
def training(
    intelligence: Annotated[int, _score("--int", message("The pupil's INT."))],
    wisdom: Annotated[int, _score("--wis", message("The pupil's WIS."))] = 10,
    dexterity: Annotated[int, _score("--dex", message("The pupil's DEX."))] = 10,
    failures: Annotated[
        int, typer.Option(min=0, max=3, help=message("How many of the three checks failed."))
    ] = 0,
) -> tuple[dict[str, Any], str]:
    """Show the time, the least cost and the slots that a new style takes."""
    basic, slots = tables.training_months(intelligence), tables.style_slots(intelligence, wisdom)
    months, gp = basic + failures, (basic + failures) * tables.GP_A_MONTH
    expected = basic + sum(max(20 - score, 0) for score in (intelligence, wisdom, dexterity)) / 20
    return (
        {"months": months, "gp": gp, "slots": slots, "expected_months": expected},
        message(
            "{months:month|months}, at least {gp} gp, and {slots:slot|slots}.\n"
            "Each failed check of INT, WIS and DEX adds a month: {expected:g} months on average.",
            months=months,
            gp=gp,
            slots=slots,
            expected=expected,
        ),
    )


@app.command()
@json_or_text
def slots(
    name: Annotated[str, typer.Option("--class", help=message('A class, or several: "fighter/thief".'))],
    level: Annotated[str, typer.Option(help=message('A level, or one for each class: "4/5".'))],
) -> tuple[dict[str, Any], str]:
    """Show the proficiency slots that a character has to spend."""
    try:
        sheet = AdndSheet.model_validate({"class": name, "level": level})
    except ValidationError as error:
        first = error.errors()[0]
        cause = first.get("ctx", {}).get("error")
        raise AffrayError(
            cause.args[0] if cause else message('--level: "{level}" is not a level.', level=level)
        ) from None
    weapon, other = slots_of(sheet)
    return {"weapon": weapon, "nonweapon": other}, message(
        "{weapon:weapon slot|weapon slots} and {other:non-weapon slot|non-weapon slots}.",
        weapon=weapon,
        other=other,
    )


@app.command()
@json_or_text
def coins(
    gp: Annotated[int, typer.Option(min=0, max=10**7, help=message("The number of gold pieces."))],
) -> tuple[dict[str, Any], str]:
    """Show what gold weighs, and the smallest bag of holding that takes it."""
    kg = round(gp * tables.GOLD_PIECE_KG, 3)
    bag = next((name for name, holds in tables.BAGS_OF_HOLDING.items() if kg <= holds), None)
    return {"kg": kg, "bag": bag}, message(
        "{gp:,} gp weigh {kg:g} kg. The smallest bag of holding for it: {bag}."
        if bag
        else "{gp:,} gp weigh {kg:g} kg. No one bag of holding takes it.",
        gp=gp,
        kg=kg,
        bag=bag,
    )
