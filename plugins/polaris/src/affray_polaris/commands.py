"""Look-ups under `affray polaris`."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

import typer

from affray import AffrayError, json_or_text, look_up, table_row
from affray_polaris import tables
from affray_polaris.body import LOCATIONS, WOUNDS, part, severity_of
from affray_polaris.gear import SAMPLE_ARMOUR, SAMPLE_WEAPONS
from affray_polaris.incidents import INCIDENTS

T = TypeVar("T")

OBSTACLES = {word: word for word in ("none", "solid", "broken")}

app = typer.Typer(
    help="Polaris look-ups: sonscan, margins, wounds, incidents and gear.", no_args_is_help=True
)


def _find(name: str, table: Mapping[str, T], what: str) -> T:
    try:
        return look_up(name, table, what)
    except ValueError as error:
        raise AffrayError(str(error)) from None


@app.command()
@json_or_text
def sonscan(
    obstacle: Annotated[str, typer.Argument(help="none, solid (a mountain) or broken (ruins).")] = "none",
    penalty: Annotated[
        int | None, typer.Option(min=-100, max=100, help="The movement penalty of broken terrain.")
    ] = None,
) -> tuple[dict[str, Any], str]:
    """What an obstacle does to active and passive detection."""
    obstacle = _find(obstacle, OBSTACLES, "obstacle")
    if (obstacle == "broken") != (penalty is not None):
        raise AffrayError(
            'Broken terrain, and nothing else, takes its movement penalty: "broken --penalty 6".'
        )
    size = abs(penalty or 0)
    active, passive = (None, None) if obstacle == "solid" else (-size, -(size // 2))
    drives = ["natural", "propeller", "hydrojet", "supercavitation"]
    lines = [
        f"Active: {'blocked' if active is None else f'{active:+}'}",
        f"Passive: {'see the rulebook' if passive is None else f'{passive:+}'}",
        f"The target's drive ({', '.join(drives)}) also counts: see the rulebook.",
    ]
    document = {"obstacle": obstacle, "blocked": active is None, "active": active, "passive": passive}
    return document | {"drives": drives}, "\n".join(lines)


@app.command()
@json_or_text
def margin(margin: Annotated[int, typer.Argument(min=0)]) -> tuple[dict[str, Any], str]:
    """The success or failure modifier of a margin."""
    modifier = tables.margin_modifier(margin)
    text = f"A margin of {margin}: +{modifier} on a success, -{modifier} on a failure."
    return {"margin": margin, "modifier": modifier}, text


@app.command()
@json_or_text
def wound(
    damage: Annotated[int, typer.Argument(min=0, help="After armour and resistance.")],
    location: Annotated[str, typer.Argument()] = "body",
) -> tuple[dict[str, Any], str]:
    """The wound that some damage makes, and what follows from it."""
    place = _find(location, {each: part(each) for each in LOCATIONS}, "location")
    row = WOUNDS.get(severity_of(damage))
    if row is None or (row.name == "destroyed" and place < 2):
        return {"wound": row and "death"}, "Instant death." if row else "No wound."
    acts, shock, pace = row.name not in ("mortal", "destroyed"), row.shock[place], row.best_pace[place]
    effects = [f"{row.penalty} to tests" if acts else "no actions", f"best pace: {pace}"]
    effects.append("no shock test" if shock is None else f"shock test at {shock:+}")
    document = {"wound": row.name, "penalty": row.penalty if acts else None, "shock": shock, "pace": pace}
    return document, f"{row.name.capitalize()}: {'; '.join(effects)}."


@app.command()
@json_or_text
def incident(roll: Annotated[int, typer.Argument(min=1, max=120)]) -> tuple[dict[str, Any], str]:
    """A row of the table of Polaris incidents."""
    row = table_row(INCIDENTS, roll)
    effects = [f"-{row.penalty} to actions for {row.rounds} rounds."] * bool(row.penalty)
    effects += [f"{row.damage} damage."] * bool(row.damage) + [f"Shock test at {row.shock}."] * bool(
        row.shock
    )
    return row._asdict(), " ".join([row.text, *effects])


@app.command()
@json_or_text
def gear() -> tuple[dict[str, Any], str]:
    """The sample weapons and armours, which a sheet can name."""
    lines = [
        f"{name:28}{', '.join(f'{key} {value}' for key, value in figures.items())}"
        for name, figures in (SAMPLE_WEAPONS | SAMPLE_ARMOUR).items()
    ]
    return {"weapons": SAMPLE_WEAPONS, "armour": SAMPLE_ARMOUR}, "\n".join(lines)
