"""`affray d20pool`: look-ups."""

from math import fsum
from typing import Annotated, Any

import typer

from affray import dice_odds, joined, json_or_text, message, translated
from affray_d20pool.hand import DICE
from affray_d20pool.legality import HARDEST
from affray_d20pool.skills import GROUP_LABELS, SKILLS, other_names, title

app = typer.Typer(help=message("Look-ups for the forum game of five d20."), no_args_is_help=True)


@app.command()
@json_or_text
def task(
    skill: Annotated[int, typer.Argument(min=0, max=20, help=message("The skill's number."))],
    dice: Annotated[
        int, typer.Option(min=1, max=DICE, help=message("How many dice are put into it."))
    ] = DICE,
) -> tuple[dict[str, Any], str]:
    """Give the chance of a task that asks for one, two or three successful dice."""
    successes = dice_odds(f"{dice}d20cs<={skill}").distribution
    chances = {
        needs: min(fsum(chance for count, chance in successes.items() if count >= needs), 1.0)
        for needs in range(1, HARDEST + 1)
    }
    lines = (
        message(
            "At least {needs} of {dice} at or under {skill}: {chance:6.1%}",
            needs=needs,
            dice=dice,
            skill=skill,
            chance=chance,
        )
        for needs, chance in chances.items()
    )
    return {"skill": skill, "dice": dice, "chances": chances}, joined(lines, "\n")


@app.command()
@json_or_text
def skills() -> tuple[dict[str, Any], str]:
    """List the skills, with their groups and French names."""
    rows = [{"name": name, "group": group, "french": other_names(name)} for name, group in SKILLS.items()]
    width = max(len(translated(label)) for label in GROUP_LABELS.values()) + 1
    lines = (
        f"{translated(title(name)):14} {translated(GROUP_LABELS[group]):{width}} {', '.join(other_names(name))}"
        for name, group in SKILLS.items()
    )
    return {"skills": rows}, "\n".join(lines)
