"""Notes on a line's events which actions were ordinary, so that any later telling can sum up a crowd's."""

from dataclasses import dataclass, field
from typing import Literal

from affray.engine.combat.blows import strike, suffer
from affray.engine.contexts.events import Event, OrdinaryAction
from affray.engine.model.combatants import Combatant
from affray.engine.model.tracks import BODIES, FATE
from affray.engine.space.frontage import KEPT_BACK
from affray.table.loaded_fight import LoadedFight


@dataclass
class _Landed:
    """A blow that was suffered. It has not `harmed` if it changed nothing on its victim."""

    victim: Combatant
    amount: int
    harmed: bool = False
    public: bool = False


@dataclass
class _Action:
    """What one action came to."""

    actor: Combatant
    attackers: set[Combatant] = field(default_factory=set)
    targets: list[Combatant] = field(default_factory=list)
    """One for each attack."""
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
        told = [
            each for each in self.lead_up if each["template"] and not ("detail" in each or each["secret"])
        ]
        return bool(self.attackers or (self.actor and all("several" in each for each in told)))

    def record(self, event: Event) -> OrdinaryAction:
        """Return it as one of its events carries it."""
        retold: Literal["before", "after", ""] = ""
        if any(event is each for each in self.lead_up):
            retold = "before"
        elif any(event is each for each in self.sequel):
            retold = "after"
        concerned = [self.actor, *self.targets, *(blow.victim for blow in self.blows)]
        return {
            "involves": list(dict.fromkeys(who.id for who in concerned if who)),
            "actor": self.actor.name,
            "side": self.actor.side.name,
            "attacks": len(self.targets),
            "blows": [(blow.victim.name, blow.amount * blow.harmed) for blow in self.blows],
            "public": all(blow.public for blow in self.blows if blow.harmed and blow.amount),
            "retold": retold,
        }


def mark_ordinary_actions(loaded: LoadedFight) -> None:
    """Mark the events of each action that is whole and has nothing notable in it."""
    by_hand = {die.who for die in loaded.dice_source.drawn if die.typed}
    actions = {beat: action for beat, action in _actions(loaded, by_hand).items() if action.ordinary}
    if loaded.waits:
        actions.pop(loaded.state.beat, None)
    for event in loaded.ctx.events:
        if (action := actions.get(event["beat"])) and not event["kind"].startswith("affray.won"):
            event["ordinary"] = action.record(event)
        if (
            "detail" in event
            and "summed" not in event
            and any(roll["who"] in by_hand for roll in event["rolls"])
        ):
            event["by_hand"] = True


def _tells_amount(event: Event, amount: int) -> bool:
    vague = "figures" in event and event["figures"]["vague"] is not None
    return (
        "{amount}" in event["template"]
        and event["values"]["amount"] == amount
        and not (vague or event["secret"])
    )


def _actions(loaded: LoadedFight, by_hand: set[str]) -> dict[int, _Action]:
    ctx, actions = loaded.ctx, dict[int, _Action]()
    for number, entry, written, events in ctx.finished:
        action = actions.setdefault(number, _Action(entry.actor))
        if entry.call.step is strike:
            action.attackers.add(entry.actor)
            action.actor = entry.actor
            action.targets.append(entry.target)
            # Troops are a crowd already, and their own rules tell of them.
            action.notable |= any(ctx.has(who, BODIES, 2) for who in (entry.actor, entry.target) if who)
        elif entry.call.step is suffer and action.attackers:
            action.blows.append(_Landed(entry.target, entry.call.args[0].amount))
        for last in action.blows[-1:]:
            last.harmed |= any(holder is last.victim for holder, _ in written)
            last.public |= any(_tells_amount(each, last.amount) for each in events)
        action.notable |= entry.actor.name in by_hand
        changed = {holder for holder, track in written if track.condition}
        if any(track is FATE or (track is KEPT_BACK and action.attackers) for _, track in written):
            action.notable = True
        elif not action.attackers:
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
    return actions
