"""A crowd's attacks, as one sentence to read aloud."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from affray.engine.combat.blows import strike, suffer
from affray.engine.contexts.events import Event
from affray.engine.model.combatants import Combatant
from affray.engine.model.tracks import BODIES, FATE
from affray.engine.space.frontage import KEPT_BACK
from affray.messages import listed, message
from affray.table.loaded_fight import LoadedFight

FEWEST = 3
"""Attackers in a row, of one side, who are worth a summary."""


@dataclass
class _Landed:
    """A blow that was suffered. It has not `harmed` if it changed nothing on its victim."""

    victim: Combatant
    amount: int
    harmed: bool = False


@dataclass
class _Action:
    """What one action came to."""

    attackers: set[Combatant] = field(default_factory=set)
    side: str = ""
    attacks: int = 0
    lead_up: list[Event] = field(default_factory=list)
    """What was told before its first attack, such as a charge."""
    sequel: list[Event] = field(default_factory=list)
    """What is told after the sum, such as a fumble or a guard taken."""
    blows: list[_Landed] = field(default_factory=list)
    notable: bool = False

    @property
    def ordinary(self) -> bool:
        """Whether it is one attacker's blows and no more, or else something that a crowd may do, such as walk."""
        if self.notable or len(self.attackers) > 1:
            return False
        told = [each for each in self.lead_up if each["template"] and "detail" not in each]
        return bool(self.attackers or (self.side and all("several" in each for each in told)))


def summarised(loaded: LoadedFight) -> list[Event]:
    """Return a line's events, with each run of ordinary attacks in one. Falls and conditions are still told."""
    by_hand = {die.who for die in loaded.dice_source.drawn if die.typed}
    actions = _actions(loaded, by_hand)

    def crowd(event: Event) -> tuple[object, ...]:
        action = actions.get(event["beat"], _Action())
        ordinary = action.ordinary and not event["kind"].startswith("affray.won")
        return (action.side, event["round"], bool(event["when"])) if ordinary else ()

    def shown_if_by_hand(event: Event) -> Event:
        if (
            "detail" in event
            and "summed" not in event
            and any(roll["who"] in by_hand for roll in event["rolls"])
        ):
            del (event := event.copy())["detail"]
        return event

    def runs() -> Iterator[Event]:
        for key, found in groupby(loaded.ctx.events, crowd):
            events = list(found)
            run = (
                [actions[number] for number in dict.fromkeys(event["beat"] for event in events)]
                if key
                else []
            )
            if len({who for action in run for who in action.attackers}) < FEWEST:
                yield from map(shown_if_by_hand, events)
                continue
            # The run may span several places in the round, and is told at the first.
            when = events[0]["when"]
            yield from _retold((each for action in run for each in action.lead_up), when)
            story = events[0].copy()
            story.pop("several", None)
            story.pop("detail", None)
            yield story | {"template": "{text}", "aside": "", "values": {"text": _sentence(run)}, "rolls": []}
            yield from _retold((each for action in run for each in action.sequel), when)

    return list(runs())


def _retold(events: Iterable[Event], when: str) -> Iterator[Event]:
    return (each | {"when": when, "rolls": []} for each in events if each["template"])


def _actions(loaded: LoadedFight, by_hand: set[str]) -> dict[int, _Action]:
    ctx, actions = loaded.ctx, dict[int, _Action]()
    for number, entry, written, events in ctx.finished:
        action = actions.setdefault(number, _Action(side=entry.actor.side.name if entry.actor else ""))
        if entry.call.step is strike:
            action.attackers.add(entry.actor)
            action.side = entry.actor.side.name
            action.attacks += 1
            # Troops are a crowd already, and their own rules tell of them.
            action.notable |= any(ctx.has(who, BODIES, 2) for who in (entry.actor, entry.target) if who)
        elif entry.call.step is suffer:
            action.blows.append(_Landed(entry.target, entry.call.args[0].amount))
        for last in action.blows[-1:]:
            last.harmed |= any(holder is last.victim for holder, _ in written)
        action.notable |= entry.actor.name in by_hand
        changed = {holder for holder, track in written if track.condition}
        if any(track is FATE or (track is KEPT_BACK and action.attacks) for _, track in written):
            action.notable = True
        elif not action.attacks:
            action.lead_up += events
        elif changed == action.attackers and events and all("several" in each for each in events):
            action.sequel += events
        else:
            must_tell = [each for each in events if "notable" in each]
            action.sequel += must_tell
            # The sum has the damage, but no other lasting change, such as a drained level.
            lasting = entry.call.step is not suffer and any(track.lasting for _, track in written)
            action.notable |= lasting and any(each["template"] and "detail" not in each for each in events)
            action.notable |= bool(changed) or any("several" not in each for each in must_tell)
    for event in ctx.events:
        if event["secret"] and "detail" not in event and event["beat"] in actions:
            actions[event["beat"]].notable = True
    return actions


def _sentence(run: list[_Action]) -> str:
    blows, harm = [blow for action in run for blow in action.blows], Counter[str]()
    for blow in blows:
        if blow.harmed and blow.amount:
            harm[blow.victim.name] += blow.amount
    attackers = sorted({each for action in run for each in action.attackers}, key=lambda each: each.id)
    who = listed(each.name for each in attackers)
    who = who if len(who) < 60 else message("{number} of {side}", number=len(attackers), side=run[0].side)
    values = {"who": who, "attacks": sum(action.attacks for action in run)}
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
