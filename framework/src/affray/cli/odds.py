"""`affray odds`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from affray.cli.charts import print_distribution, print_rows
from affray.cli.options import Db, Json, load_cast, open_store
from affray.cli.output import print_json, safe
from affray.errors import AffrayError
from affray.spelling import percent

if TYPE_CHECKING:
    from affray.sim.odds.action import ActionOdds


def odds(
    ctx: typer.Context,
    subject: Annotated[
        list[str] | None,
        typer.Argument(help="Dice, or with --action an encounter file.", metavar="EXPR|FILE"),
    ] = None,
    action: Annotated[
        str | None,
        typer.Option(help="An order, in the file's fight or else the current one.", metavar="LINE"),
    ] = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Give the exact odds of some dice, or of an action."""
    text = " ".join(subject or ())
    if action is None:
        if not text or text.lower().endswith(".toml"):
            raise AffrayError('Give dice, as in "affray odds 3d6", or an action: --action "Ann attack orc3".')
        _dice(text, as_json)
        return
    from dataclasses import asdict

    from affray.sim.odds.action import action_odds

    store = open_store(ctx, db)
    found = action_odds(load_cast(store, Path(text), told=True) if text else store.fight(), action)
    if as_json:
        modifiers = [
            {"value": each.value, "rule": each.rule, "reason": each.reason} for each in found.modifiers
        ]
        print_json(asdict(found) | {"modifiers": modifiers})
    else:
        _print_action(found)


def _dice(text: str, as_json: bool) -> None:
    from affray.dice.odds import dice_odds

    found = dice_odds(text)
    if as_json:
        cut_off = {"explosions": found.explosions, "lost": found.lost} if found.lost else None
        chances = {"distribution": found.distribution, "at_least": found.at_least()}
        print_json({"expression": text, "mean": found.mean, **chances, "cut_off": cut_off})
        return
    print(safe(f"{text.strip()}: {round(found.mean, 3):,.15g} on average"))
    print_distribution(found.distribution, "total")
    if found.lost:
        print(
            f"Up to {found.explosions} explosions are followed. The rest have a chance under {found.lost:.0e}."
        )


def _print_action(found: "ActionOdds") -> None:
    from affray.cli.screen import print_not_played

    if print_not_played(found.not_played, "Not played, and so left out of these odds:"):
        print()
    closing = (
        f", after {found.moves} {'turn' if found.moves == 1 else 'turns'} of closing" if found.moves else ""
    )
    print(safe(f"{found.actor}'s whole action{f' against {found.target}' if found.target else ''}{closing}:"))
    if found.action:
        whole = [("fells", percent(found.action.fells)), ("deals", f"{found.action.mean:.2f}", "on average")]
        print_rows(whole, "<><")
    else:
        print("  It has too many branches to follow. Simulate it instead.")
    print("\nIts first blow:")
    rows = [
        ("hits", percent(found.hit)),
        ("fells", percent(found.fells)),
        ("deals", f"{found.mean:.2f}", "on average"),
    ]
    if found.needs is not None:
        rows.append(("needs", str(found.needs), "or less" * found.under))
    rows += [("", f"{each.value:+}", f"{each.reason} ({each.rule})") for each in found.modifiers]
    print_rows(rows, "<><")
    print()
    print_distribution(found.damage, "damage")
