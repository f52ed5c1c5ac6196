"""A crowd's attacks, as one sentence to read aloud."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from affray.engine.combat.blows import strike, suffer
from affray.engine.contexts.events import Event
from affray.engine.model.tracks import FATE
from affray.engine.space.frontage import KEPT_BACK
from affray.messages import listed, message
from affray.table.loaded_fight import LoadedFight

FEWEST = 3
"""Actions in a row, by one side, that are worth a summary."""


@dataclass
class _Beat:
    """What one action came to."""

    attackers: dict[str, None] = field(default_factory=dict)
    side: str = ""
    attacks: int = 0
    blows: list[tuple[str, int]] = field(default_factory=list)
    notable: bool = False


def summarised(loaded: LoadedFight) -> list[Event]:
    """Return a line's events, with each run of ordinary attacks in one. Falls and conditions are still told."""
    beats: dict[int, _Beat] = {}
    by_hand = {die.who for die in loaded.dice_source.drawn if die.typed}
    for number, entry, written in loaded.ctx.finished:
        beat = beats.setdefault(number, _Beat())
        if entry.call.step is strike:
            beat.attackers[entry.actor.name], beat.side, beat.attacks = (
                None,
                entry.actor.side.name,
                beat.attacks + 1,
            )
        elif entry.call.step is suffer:
            beat.blows.append((entry.target.name, entry.call.args[0].amount))
        beat.notable |= entry.actor.name in by_hand or any(
            track in (FATE, KEPT_BACK) or track.condition for track in written
        )
    for event in loaded.ctx.events:
        if event["secret"] and event["beat"] in beats:
            beats[event["beat"]].notable = True

    def crowd(event: Event) -> tuple[object, ...]:
        beat = beats.get(event["beat"], _Beat())
        ordinary = (
            len(beat.attackers) == 1 and not beat.notable and not event["kind"].startswith("affray.won")
        )
        return (beat.side, event["round"], event["when"]) if ordinary else ()

    def shown_if_by_hand(event: Event) -> Event:
        if "detail" in event and any(roll["who"] in by_hand for roll in event["rolls"]):
            del (event := event.copy())["detail"]
        return event

    def runs() -> Iterator[Event]:
        for key, found in groupby(loaded.ctx.events, crowd):
            events = list(found)
            run = (
                [beats[number] for number in dict.fromkeys(event["beat"] for event in events)] if key else []
            )
            if len(run) < FEWEST:
                yield from map(shown_if_by_hand, events)
            else:
                story = next((each for each in events if "detail" not in each), events[0]).copy()
                story.pop("several", None)
                yield story | {
                    "template": "{text}",
                    "aside": "",
                    "values": {"text": _sentence(run)},
                    "rolls": [],
                }

    return list(runs())


def _sentence(run: list[_Beat]) -> str:
    blows, harm = [blow for beat in run for blow in beat.blows], Counter[str]()
    for name, amount in blows:
        harm[name] += amount
    attackers = list(dict.fromkeys(name for beat in run for name in beat.attackers))
    who = listed(attackers)
    who = who if len(who) < 60 else message("{number} of {side}", number=len(attackers), side=run[0].side)
    values = {"who": who, "attacks": sum(beat.attacks for beat in run)}
    if not blows:
        return message("{who} make {attacks} attacks, and none lands.", **values)
    taken = [message("{name} takes {amount}", name=name, amount=amount) for name, amount in harm.items()]
    return message(
        "{who} make {attacks} attacks, and {blows:lands|land}: {taken}.",
        blows=len(blows),
        taken=taken,
        **values,
    )
