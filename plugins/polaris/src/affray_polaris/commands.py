"""Look-ups under `affray polaris`."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

import typer

from affray import AffrayError, joined, json_or_text, look_up, message, table_row
from affray_polaris import tables
from affray_polaris.body import LOCATIONS, WOUNDS, part, severity_of
from affray_polaris.gear import SAMPLE_ARMOUR, SAMPLE_WEAPONS, SAMPLES
from affray_polaris.incidents import INCIDENTS
from affray_polaris.labels import labels

T = TypeVar("T")

OBSTACLES = {word: word for word in labels(["none", "solid", "broken"])}
DRIVES = labels(["natural", "propeller", "hydrojet", "supercavitation"])
FIGURES = {
    "damage": message("damage {figure}"),
    "shock": message("shock {figure}"),
    "min_for": message("FOR {figure}"),
    "initiative": message("initiative {figure}"),
    "reach": message("reach {figure}"),
    "ranges": message("ranges {figure:/} m"),
    "ammo": message("holds {figure}"),
    "modes": message("fires {figure:or}"),
    "blade": message("no blade"),
    "two_handed": message("two-handed"),
    "grenade": message("explodes"),
    "all": message("protection {figure}"),
    "head": message("head {figure}"),
    "body": message("body {figure}"),
    "bulk": message("bulk {figure}"),
    "diving": message("for diving"),
}
"""How each key of a sample is shown."""
DEALS = {"fire": message("deals fire"), "lightning": message("deals lightning")}

app = typer.Typer(
    help=message("Polaris look-ups: sonscan, margins, wounds, incidents and gear."), no_args_is_help=True
)


def _find(name: str, table: Mapping[str, T], what: str) -> T:
    try:
        return look_up(name, table, what)
    except ValueError as error:
        raise AffrayError(str(error)) from None


@app.command(help=message("What an obstacle does to active and passive detection."))
@json_or_text
def sonscan(
    obstacle: Annotated[
        str, typer.Argument(help=message("none, solid (a mountain) or broken (ruins)."))
    ] = "none",
    penalty: Annotated[
        int | None, typer.Option(min=-100, max=100, help=message("The movement penalty of broken terrain."))
    ] = None,
) -> tuple[dict[str, Any], str]:
    obstacle = _find(obstacle, OBSTACLES, message("obstacle"))
    if (obstacle == "broken") != (penalty is not None):
        raise AffrayError(
            message('Broken terrain, and nothing else, takes its movement penalty: "broken --penalty 6".')
        )
    size = abs(penalty or 0)
    active, passive = (None, None) if obstacle == "solid" else (-size, -(size // 2))
    lines = [
        message("Active: blocked" if active is None else "Active: {modifier:+}", modifier=active),
        message(
            "Passive: see the rulebook" if passive is None else "Passive: {modifier:+}", modifier=passive
        ),
        message("The target's drive ({drives:, }) also counts: see the rulebook.", drives=DRIVES),
    ]
    document = {"obstacle": obstacle, "blocked": active is None, "active": active, "passive": passive}
    return document | {"drives": DRIVES}, joined(lines, "\n")


@app.command(help=message("The success or failure modifier of a margin."))
@json_or_text
def margin(margin: Annotated[int, typer.Argument(min=0)]) -> tuple[dict[str, Any], str]:
    modifier = tables.margin_modifier(margin)
    text = message(
        "A margin of {margin}: +{size} on a success, -{size} on a failure.", margin=margin, size=modifier
    )
    return {"margin": margin, "modifier": modifier}, text


@app.command(help=message("The wound that some damage makes, and what follows from it."))
@json_or_text
def wound(
    damage: Annotated[int, typer.Argument(min=0, help=message("After armour and resistance."))],
    location: Annotated[str, typer.Argument()] = "body",
) -> tuple[dict[str, Any], str]:
    place = _find(location, {each: part(each) for each in LOCATIONS}, message("location"))
    row = WOUNDS.get(severity_of(damage))
    if row is None or (row.name == "destroyed" and place < 2):
        return {"wound": row and "death"}, message("Instant death." if row else "No wound.")
    acts, shock, pace = row.name not in ("mortal", "destroyed"), row.shock[place], row.best_pace[place]
    effects = [
        message("{penalty} to tests" if acts else "no actions", penalty=row.penalty),
        message("no movement" if pace == "none" else "best pace: {pace}", pace=message(pace)),
        message("no shock test" if shock is None else "shock test at {modifier:+}", modifier=shock),
    ]
    document = {"wound": row.name, "penalty": row.penalty if acts else None, "shock": shock, "pace": pace}
    return document, message("{wound!c}: {effects:; }.", wound=row.label, effects=effects)


@app.command(help=message("A row of the table of Polaris incidents."))
@json_or_text
def incident(roll: Annotated[int, typer.Argument(min=1, max=120)]) -> tuple[dict[str, Any], str]:
    row = table_row(INCIDENTS, roll)
    effects = (
        (
            row.penalty,
            message("-{penalty} to actions for {dice} rounds.", penalty=row.penalty, dice=row.rounds),
        ),
        (row.damage, message("{dice} damage.", dice=row.damage)),
        (row.shock, message("Shock test at {modifier}.", modifier=row.shock)),
    )
    return row._asdict(), joined([row.text, *(text for applies, text in effects if applies)], " ")


@app.command(help=message("The sample weapons and armours, which a sheet can name."))
@json_or_text
def gear() -> tuple[dict[str, Any], str]:
    samples = SAMPLE_WEAPONS | SAMPLE_ARMOUR
    lines = [
        message("{name}: {figures:, }", name=name, figures=[_figure(*each) for each in samples[name].items()])
        for name in SAMPLES
    ]
    return {"weapons": SAMPLE_WEAPONS, "armour": SAMPLE_ARMOUR}, joined(lines, "\n")


def _figure(key: str, figure: Any) -> str:
    if key == "skill":
        return tables.SKILLS[figure][-1]
    if key == "kinds":
        return joined(DEALS[kind] for kind in figure)
    return message(FIGURES[key], figure=labels(figure) if key == "modes" else figure)
