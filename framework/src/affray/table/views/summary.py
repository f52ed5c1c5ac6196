"""A crowd's attacks, as one sentence to read aloud."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from affray.engine.contexts.events import Event, OrdinaryAction
from affray.messages import listed, message
from affray.table.views.numbering import stem_and_number

FEWEST = 3
"""Attackers in a row, of one side, who are worth a summary."""


def summarised(events: Sequence[Event]) -> Iterator[Event]:
    """Return the events with each run of ordinary attacks in one. Falls and conditions are still told."""
    with_secrets = {event["beat"] for event in events if event["secret"] and "detail" not in event}

    def crowd(event: Event) -> tuple[object, ...]:
        ordinary = "ordinary" in event and event["beat"] not in with_secrets
        return (event["ordinary"]["side"], event["round"], bool(event["when"])) if ordinary else ()

    for key, found in groupby(events, crowd):
        run = list(found)
        attacks = {each["beat"]: each["ordinary"] for each in run if key and each["ordinary"]["attacks"]}
        if len({action["actor"] for action in attacks.values()}) < FEWEST:
            yield from map(_shown_if_by_hand, run)
            continue
        yield from _retold(run, "before")
        yield {
            "kind": "summary",
            "template": "{text}",
            "aside": "",
            "values": {"text": _sentence(list(attacks.values()))},
            "rolls": [],
            "involves": [],
            "secret": False,
            "round": run[0]["round"],
            "when": run[0]["when"],
            "beat": run[0]["beat"],
        }
        yield from _retold(run, "after")


def _shown_if_by_hand(event: Event) -> Event:
    if "by_hand" in event:
        (event := event.copy()).pop("detail", None)
    return event


def _retold(run: Sequence[Event], place: str) -> Iterator[Event]:
    # The run may span several places in the round, and is told at the first.
    told = (each for each in run if each["template"] and each["ordinary"]["retold"] == place)
    return (each | {"when": run[0]["when"], "rolls": []} for each in told)


def _sentence(run: Sequence[OrdinaryAction]) -> str:
    blows, harm = [blow for action in run for blow in action["blows"]], Counter[str]()
    for victim, amount in blows:
        if amount:
            harm[victim] += amount
    in_order = sorted(run, key=lambda action: (action["involves"][:1], stem_and_number(action["actor"])))
    attackers = list(dict.fromkeys(action["actor"] for action in in_order))
    who = listed(attackers)
    who = who if len(who) < 60 else message("{number} of {side}", number=len(attackers), side=run[0]["side"])
    values = {"who": who, "attacks": sum(action["attacks"] for action in run)}
    if not blows:
        return message("{who} make {attacks} attacks, and none lands.", **values)
    if not harm:
        return message("{who} make {attacks} attacks, and none does any harm.", **values)
    taken = [message("{name} takes {amount}", name=name, amount=amount) for name, amount in harm.items()]
    return message(
        "{who} make {attacks} attacks, and {blows:lands|land}: {taken}.",
        blows=len(blows),
        taken=taken,
        **values,
    )
