"""The report of `affray simulate`: what is at stake for one side, and then the detail."""

from collections import defaultdict
from collections.abc import Iterator
from math import sqrt
from statistics import fmean, median_low

from affray.cli.charts import bar, print_distribution, print_rows
from affray.cli.output import print_text
from affray.messages import joined, message
from affray.sim.results import Interval, Results, Risk
from affray.sim.supplies import SAMPLE, SupplyUse
from affray.spelling import percent

INTERVAL = message("95 % interval")
ROUND_ROWS, LONG_FIGHTS = 12, 0.05
"""The chart of rounds has about so many rows, and the last takes in up to this share of the fights."""
ALIKE = 0.2
"""A copy whose chance of falling is further than this from its fellows', and beyond luck, has a row of its own."""


def span(interval: Interval) -> str:
    """Put an interval in words."""
    return message("{low:.1f} to {high:.1f} %", low=interval.low * 100, high=interval.high * 100)


def print_results(results: Results) -> None:
    """Print all that a study found but its seeds."""
    _print_stakes(results)
    print()
    rows = [
        (side, bar(share), percent(share), span(results.intervals[side]))
        for side, share in results.wins.items()
    ]
    draws = [(message("draw"), bar(results.draws), percent(results.draws))] if results.draws else []
    print_rows([("", "", message("wins"), INTERVAL), *rows, *draws], "<<><")
    print()
    _print_risks(results)
    print()
    if results.supplies is not None:
        _print_supplies(results.supplies, min(results.fights, SAMPLE))
        print()
    rounds, (low, high) = results.rounds, results.rounds.usual
    print_text(
        message(
            "{mean:.1f} rounds on average; nine fights in ten take {low} to {high}.",
            mean=rounds.mean,
            low=low,
            high=high,
        )
    )
    print_distribution(rounds.distribution, message("rounds"), rows=ROUND_ROWS, tail=LONG_FIGHTS)


def _print_stakes(results: Results) -> None:
    ours = [who for who in results.combatants if who.side == results.side]
    troops = any(who.members_lost is not None for who in ours)
    death = message("a death, or a unit destroyed") if troops else message("at least one death")
    stakes = [
        (message("victory"), results.wins[results.side], results.intervals[results.side]),
        (death, results.any_death.chance, results.any_death.interval),
        (message("a wipe-out"), results.wipe_out.chance, results.wipe_out.interval),
    ]
    print_text(message("For {side}:", side=results.side))
    print_rows(
        [(what, bar(share), percent(share), span(interval)) for what, share, interval in stakes], "<<><"
    )
    if worst := next((who for who in ours if who.name == results.most_at_risk), None):
        chances = {"falls": percent(worst.falls), "dies": percent(worst.dies)}
        print_text(message("Most at risk: {who} (falls {falls}, dies {dies}).", who=worst.name, **chances))
    if any(who.summoned and who.falls for who in ours):
        print_text(message("Summoned creatures count among the dead and the fallen."))


def _alike(results: Results) -> Iterator[tuple[str, list[Risk]]]:
    """Yield each row's label and the combatants who share it, with the study's side first."""
    groups = defaultdict(list)
    for who in sorted(results.combatants, key=lambda who: who.side != results.side):
        groups[who.side, who.group].append(who)
    for (_, name), copies in groups.items():
        usual, margin = median_low(who.falls for who in copies), ALIKE + 1.5 / sqrt(results.fights)
        alike = [who for who in copies if abs(who.falls - usual) <= margin]
        label = message("{name} (each of {number})", name=name, number=len(alike))
        yield label if alike[1:] else alike[0].name, alike
        worse = [who for who in copies if who.falls - usual > margin]
        better = [who for who in copies if usual - who.falls > margin]
        yield from ((joined([who.name for who in some]), some) for some in (worse, better) if some)


def _print_risks(results: Results) -> None:
    fleeing = any(who.flees for who in results.combatants)
    troops = any(who.members_lost is not None for who in results.combatants)
    headings = message("flees or yields") if fleeing else "", message("members lost") if troops else ""
    rows = [("", "", "", message("falls"), message("dies"), *headings)]
    for label, group in _alike(results):
        falls, dies, flees = (
            fmean(getattr(who, risk) for who in group) for risk in ("falls", "dies", "flees")
        )
        lost = [who.members_lost for who in group if who.members_lost is not None]
        mean = message("{number:.1f}", number=fmean(lost)) if lost else ""
        fled = percent(flees) if fleeing else ""
        rows.append((label, group[0].side, bar(falls, 15), percent(falls), percent(dies), fled, mean))
    print_rows(rows, "<<<>>>>")


def _print_supplies(supplies: list[SupplyUse], fights: int) -> None:
    if not supplies:
        print_text(message("No supplies are used up."))
        return
    print_text(message("Supplies used up, in a sample of {fights:fight|fights}:", fights=fights))
    rows = [("", "", message("chance"), message("how many, if any"))]
    rows += [
        (each.who, each.name, percent(each.chance), message("{number:.1f}", number=each.mean / each.chance))
        for each in supplies
    ]
    print_rows(rows, "<<>>")
