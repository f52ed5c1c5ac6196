"""Look-ups under `affray polaris`."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

import typer

from affray import AffrayError, look_up, table_row
from affray_polaris import tables
from affray_polaris.body import LOCATIONS, WOUNDS, part, severity_of
from affray_polaris.gear import SAMPLE_ARMOUR, SAMPLE_WEAPONS
from affray_polaris.incidents import INCIDENTS

T = TypeVar("T")

OBSTACLES = {word: word for word in ("none", "solid", "broken")}

app = typer.Typer(
    help="Polaris look-ups: sonscan, margins, wounds, incidents and gear.", no_args_is_help=True
)
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]


def _report(document: dict[str, Any], text: str, as_json: bool) -> None:
    print(json.dumps(document) if as_json else text)


def _find(name: str, table: Mapping[str, T], what: str) -> T:
    try:
        return look_up(name, table, what)
    except ValueError as error:
        raise AffrayError(str(error)) from None


@app.command()
def sonscan(
    obstacle: Annotated[str, typer.Argument(help="none, solid (a mountain) or broken (ruins).")] = "none",
    penalty: Annotated[
        int | None, typer.Option(min=-100, max=100, help="The movement penalty of broken terrain.")
    ] = None,
    as_json: Json = False,
) -> None:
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
    _report(document | {"drives": drives}, "\n".join(lines), as_json)


@app.command()
def margin(margin: Annotated[int, typer.Argument(min=0)], as_json: Json = False) -> None:
    """The success or failure modifier of a margin."""
    modifier = tables.margin_modifier(margin)
    text = f"A margin of {margin}: +{modifier} on a success, -{modifier} on a failure."
    _report({"margin": margin, "modifier": modifier}, text, as_json)


@app.command()
def wound(
    damage: Annotated[int, typer.Argument(min=0, help="After armour and resistance.")],
    location: Annotated[str, typer.Argument()] = "body",
    as_json: Json = False,
) -> None:
    """The wound that some damage makes, and what follows from it."""
    place = _find(location, {each: part(each) for each in LOCATIONS}, "location")
    row = WOUNDS.get(severity_of(damage))
    if row is None or (row.name == "destroyed" and place < 2):
        _report({"wound": row and "death"}, "Instant death." if row else "No wound.", as_json)
        return
    acts, shock, pace = row.name not in ("mortal", "destroyed"), row.shock[place], row.best_pace[place]
    effects = [f"{row.penalty} to tests" if acts else "no actions", f"best pace: {pace}"]
    effects.append("no shock test" if shock is None else f"shock test at {shock:+}")
    document = {"wound": row.name, "penalty": row.penalty if acts else None, "shock": shock, "pace": pace}
    _report(document, f"{row.name.capitalize()}: {'; '.join(effects)}.", as_json)


@app.command()
def incident(roll: Annotated[int, typer.Argument(min=1, max=120)], as_json: Json = False) -> None:
    """A row of the table of Polaris incidents."""
    row = table_row(INCIDENTS, roll)
    effects = [f"-{row.penalty} to actions for {row.rounds} rounds."] * bool(row.penalty)
    effects += [f"{row.damage} damage."] * bool(row.damage) + [f"Shock test at {row.shock}."] * bool(
        row.shock
    )
    _report(row._asdict(), " ".join([row.text, *effects]), as_json)


@app.command()
def gear(as_json: Json = False) -> None:
    """The sample weapons and armours, which a sheet can name."""
    lines = [
        f"{name:28}{', '.join(f'{key} {value}' for key, value in figures.items())}"
        for name, figures in (SAMPLE_WEAPONS | SAMPLE_ARMOUR).items()
    ]
    _report({"weapons": SAMPLE_WEAPONS, "armour": SAMPLE_ARMOUR}, "\n".join(lines), as_json)
