"""The order form. The page sends what is chosen so far, and gets the form that follows from it."""

from collections.abc import Collection
from typing import NamedTuple

from affray.engine.model.combatants import Combatant
from affray.engine.model.tracks import ORDER, PLAYED
from affray.engine.plugins.actions import Action
from affray.engine.runner import is_over
from affray.errors import AffrayError
from affray.table.commands.menu import ALWAYS_OFFERED, Menu, Offer, objection, offered_words, possible_targets
from affray.table.commands.names import Names
from affray.table.commands.orders import read_order
from affray.table.commands.typed import GivenOrder
from affray.table.loaded_fight import LoadedFight
from affray.table.views.sheet import objections
from affray.web.fight.parts import MIN_GROUP

COMMON = 5
"""How many actions are in sight. The others are folded away."""


class Choices(GivenOrder):
    """What is chosen so far. Whatever is blank, or no longer possible, gets its default."""

    previous: str = ""
    """The actor before, from whom the form moves on."""


class OrderForm(NamedTuple):
    """All that the form shows."""

    chosen: GivenOrder
    who: Combatant
    """The actor, or the first of the group."""
    actors: dict[str, list[str]]
    groups: list[str]
    common: list[str]
    rare: list[str]
    offer: Offer | None
    targets: list[tuple[str, bool]]
    """Each name, and whether they are standing."""
    objection: str | None
    line: str
    """The order for which to ask the odds, if it has any."""
    over: bool


def order_form(loaded: LoadedFight, sent: Choices, only: Collection[str] = ()) -> OrderForm | None:
    """Return the form, or None if nobody can act. A seat's has `only` its own characters."""
    names, ctx = Names(loaded.state), loaded.ctx
    people = [who for who in names.people.values() if not only or who.name in only]
    able = [who for who in people if ctx.standing(who) or Menu(loaded, who).can_act_while_down()]
    if not able:
        return None
    crowds = {name: some for name, some in names.groups.items() if len(some) >= MIN_GROUP}
    standing = {name: [*filter(ctx.standing, some)] for name, some in (names.sides | crowds).items()}
    groups = {
        name: some for name, some in standing.items() if some[1:] and not (only or name in names.people)
    }
    who = groups[sent.actor][0] if sent.actor in groups else names.people.get(sent.actor)
    if who is None or who not in able:
        who = _next_actor(loaded, able, names.people.get(sent.previous))
        sent = Choices(actor=who.name[:])
    menu = Menu(loaded, who)
    actions = sorted(
        menu.every() if sent.anyway else menu.legal(), key=lambda each: _rarity(loaded, who, each)
    )
    offered = [*(action.name for action in actions), *ALWAYS_OFFERED]
    rarities = [_rarity(loaded, who, each) for each in actions]
    # Only a blow, or dice on the table, may be assumed. Flight and the like are always chosen.
    usual = actions[0].name[:] if rarities and rarities[0] < 3 else ""
    common = min(COMMON, sum(each < 7 for each in rarities)) if usual else COMMON
    if sent.action not in offered:
        sent = Choices(actor=sent.actor, action=usual, target=sent.target, anyway=sent.anyway)
    offer = menu.offer(sent.action, overruling=sent.anyway) if sent.action else None
    targets = possible_targets(loaded, who, "anyone" if offer.words else offer.aim) if offer else []
    chosen = _still_possible(sent, offer, [each.name for each in targets]) if offer else sent
    reason = _objection(loaded, names, who, chosen, offer) if offer else None
    has_odds = offer and offer.aim != "nobody" and not reason and _is_whole(chosen, offer)
    actors: dict[str, list[str]] = {}
    for each in able:
        actors.setdefault(each.side.name, []).append(each.name)
    return OrderForm(
        chosen,
        who,
        actors,
        list(groups),
        offered[:common],
        offered[common:],
        offer,
        [(each.name, ctx.standing(each)) for each in targets],
        reason,
        chosen.order(who.name) if has_odds else "",
        is_over(loaded.state),
    )


def _next_actor(loaded: LoadedFight, able: list[Combatant], previous: Combatant | None) -> Combatant:
    """Return whom the fight waits for or, failing that, the next who needs an order."""
    ctx, lapsing = loaded.ctx, objections(loaded)
    if loaded.waiting and (waited := next((who for who in able if who is loaded.waiting.question.who), None)):
        return waited
    start = able.index(previous) if previous in able else 0
    standing = [who for who in (*able[start:], *able[:start]) if ctx.standing(who)] or able
    ours = [who for who in standing if who.side in ([previous.side] if previous else loaded.scene.players)]
    lacking = [who for who in standing if not ctx.get(who, ORDER) or who.id in lapsing]
    played = [who for who in lacking if ctx.get(who, PLAYED)]
    return (played or [who for who in lacking if who in ours] or ours or standing)[0]


def _rarity(loaded: LoadedFight, who: Combatant, action: Action) -> int:
    """Rank an action: dice to spend, the usual blow, spells and items, help, other blows, and last the rest."""
    if offered_words(loaded, who, action):
        return 0
    if action.aim == "foe" and not action.once:
        return (
            1
            if action.name == "attack"
            else 5
            if "attack" in loaded.scene.rulebook.actions[who.system]
            else 2
        )
    personal = any(callable(each) and not isinstance(each, type) for each in action.options.values())
    return 3 if action.aim == "anyone" and personal else {"ally": 4, "foe": 5, "anyone": 6}.get(action.aim, 7)


def _still_possible(sent: Choices, offer: Offer, targets: list[str]) -> GivenOrder:
    words = {}
    for option in offer.options:
        if (word := sent.words.get(option.name, "")) in option.words:
            words[option.name[:]] = word
        elif option.needed and len(option.words) == 1:
            words[option.name[:]] = option.words[0][:]
    aimed = targets if offer.aim != "nobody" else []
    return sent.model_copy(
        update={
            "target": sent.target if sent.target in aimed else "",
            "others": [name for name in sent.others if name in aimed and offer.several],
            "words": words,
            "numbers": {
                each.name[:]: sent.numbers.get(each.name, "") for each in offer.options if not each.words
            },
            "text": sent.text if offer.text else "",
        }
    )


def _is_whole(chosen: GivenOrder, offer: Offer) -> bool:
    needed = [option.name for option in offer.options if option.needed]
    return (not needed or any(name in chosen.words for name in needed)) and (
        not offer.text or bool(chosen.text)
    )


def _objection(
    loaded: LoadedFight, names: Names, who: Combatant, chosen: GivenOrder, offer: Offer
) -> str | None:
    """Say why the rules would refuse it, unless it is only half made."""
    if not _is_whole(chosen, offer) or offer.text:
        return None
    try:
        words = chosen.model_copy(update={"actor": ""}).order().split()
        return objection(loaded, who, read_order(loaded, names, who, words))
    except AffrayError as error:
        return str(error)
