"""`affray odds`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from affray.cli.charts import print_distribution, print_rows
from affray.cli.options import Db, Json, load_encounter, open_store
from affray.cli.output import print_json, print_text
from affray.errors import AffrayError
from affray.messages import message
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
            raise AffrayError(
                message('Give dice, as in "affray odds 3d6", or an action: --action "Ann attack orc3".')
            )
        _dice(text, as_json)
        return
    from dataclasses import asdict

    from affray.sim.odds.action import action_odds

    store = open_store(ctx, db)
    found = action_odds(load_encounter(store, Path(text), warn=True) if text else store.fight(), action)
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
    print_text(message("{dice}: {mean:,.15g} on average", dice=text.strip(), mean=round(found.mean, 3)))
    print_distribution(found.distribution, message("total"))
    if found.lost:
        print_text(
            message(
                "Up to {number} explosions are followed. The rest have a chance under {chance:.0e}.",
                number=found.explosions,
                chance=found.lost,
            )
        )


def _print_action(found: "ActionOdds") -> None:
    from affray.cli.screen import print_not_played

    def harm(fells: float, mean: float) -> list[tuple[str, ...]]:
        return [
            (message("fells"), percent(fells)),
            (message("deals"), message("{number:.2f}", number=mean), message("on average")),
        ]

    if print_not_played(found.not_played, message("Not played, and so left out of these odds:")):
        print()
    print_text(_heading(found))
    if found.action:
        print_rows(harm(found.action.fells, found.action.mean), "<><")
        if lost := found.action.members_lost:
            print()
            print_distribution(lost, message("members lost"))
    else:
        print_text("  " + message("It has too many branches to follow. Simulate it instead."))
    # Turning undead, or a spell of sleep, fells with no blow.
    blows, rows = found.hit or not (found.action and found.action.fells), []
    if blows:
        print()
        print_text(message("Its first blow:"))
        rows = [(message("hits"), percent(found.hit)), *harm(found.fells, found.mean)]
    if found.needs is not None:
        rows.append((message("needs"), str(found.needs), message("or less") if found.under else ""))
    rows += [("", f"{each.value:+}", each.reason + f" ({each.rule})") for each in found.modifiers]
    if rows:
        print_rows(rows, "<><")
    if blows:
        print()
        print_distribution(found.damage, message("damage"))


def _heading(found: "ActionOdds") -> str:
    names = {"actor": found.actor, "target": found.target}
    action = message(
        "{actor}'s whole action against {target}" if found.target else "{actor}'s whole action", **names
    )
    return message(
        "{action}, after {moves:turn|turns} of closing:" if found.moves else "{action}:",
        action=action,
        moves=found.moves,
    )
