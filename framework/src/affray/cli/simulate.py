"""`affray simulate`."""

import os
import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from affray.cli.charts import bar, print_rows
from affray.cli.options import Db, Json, MaybeFile, Seed, load_encounter, open_store
from affray.cli.output import print_json, print_text, print_warning, safe
from affray.errors import AffrayError
from affray.messages import message
from affray.spelling import percent

if TYPE_CHECKING:
    from affray.sim.results import Difference, Results
    from affray.sim.studies import Balance, Comparison, StudyOptions


def simulate(
    ctx: typer.Context,
    file: MaybeFile = None,
    fights: Annotated[
        int | None, typer.Option("--fights", "-n", help="How many fights. By default 10,000.", metavar="N")
    ] = None,
    precision: Annotated[
        str | None, typer.Option(help="Stop once the chances are good to so many points.", metavar="POINTS")
    ] = None,
    seconds: Annotated[str | None, typer.Option(help="Stop after so many seconds.", metavar="S")] = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            "--jobs", "-j", help="Cores to use: by default, all. The result is the same.", metavar="J"
        ),
    ] = None,
    compare: Annotated[
        str | None, typer.Option(help="Play the same seeds with and without it.", metavar="RULE|PLUGIN")
    ] = None,
    balance: Annotated[
        str | None, typer.Option(help="Find how many of this foe leave the wanted chance.", metavar="FOE")
    ] = None,
    chance: Annotated[str | None, typer.Option(help="For --balance. By default 75%.", metavar="75%")] = None,
    side: Annotated[
        str | None,
        typer.Option("--side", help="Whose study it is. By default, the players'.", metavar="SIDE"),
    ] = None,
    supplies: Annotated[
        bool, typer.Option("--supplies", help="Also find what the side uses up. It takes some seconds more.")
    ] = False,
    fast: Annotated[
        bool | None, typer.Option("--fast/--plain", help="Force the traced kernel, or the plain runner.")
    ] = None,
    seed: Seed = None,
    db: Db = None,
    as_json: Json = False,
) -> None:
    """Play a fight many times, and report the chances. Ctrl-C gives the result so far."""
    from dataclasses import asdict

    from affray.cli.screen import print_not_played
    from affray.sim import studies

    if balance and not file:
        raise AffrayError(message("--balance needs an encounter file."))
    if balance and compare:
        raise AffrayError(message("--balance does not go with --compare."))
    if supplies and (balance or compare):
        raise AffrayError(message("--supplies does not go with --balance or --compare."))
    if chance and not balance:
        raise AffrayError(message("--chance goes with --balance FOE."))
    store = open_store(ctx, db)
    encounter = load_encounter(store, file, warn=True) if file else None
    source = encounter or store.fight()
    options: StudyOptions = {"seed": seed, "side": side, "fast": fast}
    options["jobs"] = os.cpu_count() if jobs is None else jobs
    options["precision"] = None if precision is None else _number(precision, "--precision", "%") / 100
    options["seconds"] = None if seconds is None else _number(seconds, "--seconds", "s")
    with _progress_bar(fights if fights or precision or seconds else studies.USUAL_FIGHTS) as options[
        "progress"
    ]:
        found: Results | Comparison | Balance
        if balance and encounter:
            found = studies.balance(encounter, balance, _read_chance(chance or "75%"), fights, **options)
            results = found.results
        elif compare:
            found = studies.compare(source, compare, fights, **options)
            results = found.with_it
        else:
            found = results = studies.simulate(source, fights, supplies=supplies, **options)
    if results.warning:
        print_warning(results.warning)
    if as_json:
        print_json(asdict(results) | asdict(found))
        return
    study = {"name": results.name, "fights": results.fights, "seed": results.seed}
    print_text(
        message("{name}: {fights:,} {fights:?fight|fights} from seed {seed}, stopped early", **study)
        if results.interrupted
        else message("{name}: {fights:,} {fights:?fight|fights} from seed {seed}", **study)
    )
    print()
    if print_not_played(results.not_played, message("Not played, and so left out of these chances:")):
        print()
    if isinstance(found, studies.Balance):
        _print_balance(found)
    elif isinstance(found, studies.Comparison):
        _print_comparison(found)
    else:
        _print_results(results, file)


def _number(text: str, option: str, unit: str) -> float:
    try:
        return float(text.replace(",", ".").strip().removesuffix(unit))
    except ValueError:
        raise AffrayError(
            message('{option} is a number, and not "{text}".', option=option, text=text)
        ) from None


def _read_chance(text: str) -> float:
    try:
        number = float(text.replace(",", ".").rstrip("% "))
    except ValueError:
        raise AffrayError(message('--chance is such as 75% or 0.75, and not "{text}".', text=text)) from None
    return number / 100 if "%" in text or number >= 1 else number


@contextmanager
def _progress_bar(fights: int | None) -> Iterator[Callable[[int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(safe(message("Fighting")), total=fights)
        yield lambda played: progress.update(task, completed=played)


def _print_results(results: "Results", file: Path | None) -> None:
    from affray.cli.study_report import print_results
    from affray.table.files.plugins import files_to_load

    print_results(results)
    print()
    loads = [word for path in files_to_load() for word in ("--load", str(path))]
    replay = shlex.join(["affray", *(["run", str(file)] if file else ["do", "auto"]), *loads, "--seed"])
    print_text(message("A typical fight: {command}", command=f"{replay} {results.typical_seed}"))
    print_text(
        message(
            "The worst for {side}: {command}", side=results.side, command=f"{replay} {results.worst_seed}"
        )
    )


def _print_comparison(found: "Comparison") -> None:
    from affray.cli.study_report import INTERVAL

    def change(difference: "Difference", signed: Callable[[float], str]) -> tuple[str, str]:
        low, high = difference.interval
        span = message("{first} to {last}", first=signed(low), last=signed(high))
        judged = message("{interval}: may be chance", interval=span) if low <= 0 <= high else span
        return signed(difference.change), judged

    def points(share: float) -> str:
        return message("{number:+.1f}", number=share * 100)

    both = (found.with_it, found.without_it)
    rows: list[tuple[str, ...]] = [
        (found.compared, message("with"), message("without"), message("difference"), INTERVAL)
    ]
    for side, difference in found.wins.items():
        shares = [percent(each.wins[side]) for each in both]
        rows.append((message("{side} wins", side=side), *shares, *change(difference, points)))
    stakes = {"side": found.with_it.side}
    deaths = [percent(each.any_death.chance) for each in both]
    rows.append((message("a death in {side}", **stakes), *deaths, *change(found.deaths, points)))
    wipe_outs = [percent(each.wipe_out.chance) for each in both]
    rows.append((message("{side} wiped out", **stakes), *wipe_outs, *change(found.wipe_outs, points)))
    lengths = [message("{number:.2f}", number=each.rounds.mean) for each in both]
    rows.append(
        (
            message("rounds"),
            *lengths,
            *change(found.rounds, lambda more: message("{number:+.2f}", number=more)),
        )
    )
    print_rows(rows, "<>>><")


def _print_balance(found: "Balance") -> None:
    from affray.cli.study_report import INTERVAL, span

    side = found.results.side
    rows = [
        (
            str(each.count),
            bar(each.chance),
            percent(each.chance),
            span(each.interval),
            percent(each.any_death),
            percent(each.wipe_out),
        )
        for each in found.trials
    ]
    stakes = message("a death"), message("a wipe-out")
    print_rows([(found.foe, "", message("{side} wins", side=side), INTERVAL, *stakes), *rows], "><><>>")
    print()
    print_text(
        message(
            "Nearest to {wanted}: {count} × {foe}, which leaves {side} {chance}.",
            wanted=percent(found.wanted),
            count=found.count,
            foe=found.foe,
            side=side,
            chance=percent(found.results.wins[side]),
        )
    )
