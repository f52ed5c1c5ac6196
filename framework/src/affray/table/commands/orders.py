"""Orders as they are typed: `Aldric attack orc3 with the long sword`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from affray import hookspecs
from affray.engine.combat.blows import strike
from affray.engine.combat.turns import ANYWAY, ORDER_NOW, PASS, TACTIC, action_label, aim, perform, refused
from affray.engine.contexts.base import Context
from affray.engine.contexts.narrating import NarratingContext
from affray.engine.contexts.questions import StopToAsk
from affray.engine.interventions import retarget
from affray.engine.model.agenda import Entry
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.tracks import DECLARED, ENGAGES, FATE, FATE_LABELS, ORDER, PLAYED, SHOWN_ORDER, Fate
from affray.engine.model.values import Order
from affray.engine.plugins.actions import Action, Shorthand
from affray.engine.plugins.host import HOST
from affray.engine.runner import blaming
from affray.engine.space.distances import within
from affray.engine.space.frontage import KEPT_BACK, LET_THROUGH
from affray.engine.space.targeting import tactics_order
from affray.errors import AffrayError, RefusedError
from affray.messages import agreeing, as_plural, filled, joined, message
from affray.spelling import ambiguous, fold, matches, suggest
from affray.table.commands.menu import choices_of, legal_actions, objection
from affray.table.commands.names import Names, phrases
from affray.table.commands.verbs import (
    begins_a_phrase,
    nearest_verb,
    read_shorthand,
    read_verb,
    sharing_a_verb,
    verbs,
)
from affray.table.commands.words import apart
from affray.table.loaded_fight import LoadedFight
from affray.vocabulary import Keyword, by_spelling

ORDERED = HOST.wording("ordered", "{who} will {what}.", vague="")
RELEASED = HOST.wording("released", "{who} will follow the tactic.", vague="")
UNDER_WAY = HOST.wording("under_way", "What {actor} has begun is finished first.", secret=True)
CANNOT = HOST.wording(
    "cannot", "{actor} cannot {action}: {reason}.", vague="", several="{actor} cannot {action}: {reason}."
)

FILLERS = Keyword("a|against|an|and|at|her|his|in|its|on|the|to|using|with (passed over in an order)")
_IMPLIED = Keyword("arrow|bolt|bullet|blow (passed over in an order, unless it is a choice)")
_OWN_SIDE = Keyword("party|allies|friends (as an order's target)")
_ANYWAY = Keyword("anyway")
_SELF = Keyword("self|himself|herself|itself|themselves (as an order's target)")


def read_order(loaded: LoadedFight, names: Names, who: Combatant, words: Sequence[str]) -> Order:
    """Read what follows an actor's name."""
    if short := read_shorthand(loaded, who, words):
        action, shorthand, words = short
        typed = replace(action, name=shorthand.verb, options=shorthand.options)
        order = _read_after_verb(loaded, names, who, typed, words)._replace(action=action.name[:])
        return _meant(loaded, who, shorthand, order)
    if not (verb := read_verb(verbs(loaded, who), words)):
        raise _no_such_action(loaded, who, words)
    name, rest = verb
    if name not in (actions := loaded.scene.rulebook.actions[who.system]):
        if rest:
            raise AffrayError(
                message('Nothing follows "{name}", and here is "{words}".', name=name, words=" ".join(rest))
            )
        return Order(name)
    try:
        return _read_after_verb(loaded, names, who, actions[name], rest)
    except AffrayError:
        for other in sharing_a_verb(loaded, who, actions[name], " ".join(words[: len(words) - len(rest)])):
            with suppress(AffrayError):
                return _read_after_verb(loaded, names, who, other, rest)
        _refuse_if_nothing_to_choose(loaded, who, actions[name])
        raise


def _read_after_verb(
    loaded: LoadedFight, names: Names, who: Combatant, action: Action, words: Sequence[str]
) -> Order:
    with blaming(loaded.scene.rulebook):
        # Free text that the rules cannot read is no better for being overruled.
        overruled = re.fullmatch(f"(.*?) ?(?<!\\S){_ANYWAY}\\W?", " ".join(words), re.IGNORECASE)
        if overruled and str not in action.options.values():
            order = _Reader(action, who, names).read(overruled[1].split())
            return order._replace(options=(*order.options, (ANYWAY, ANYWAY)))
        return _Reader(action, who, names).read(words)


def _meant(loaded: LoadedFight, who: Combatant, shorthand: Shorthand, order: Order) -> Order:
    """Return the order that a shorthand stands for."""
    typed = {name: value for name, value in order.options if name != ANYWAY}
    overruled = order.options[len(typed) :]
    if callable(shorthand.meaning):
        with suppress(StopToAsk), blaming(loaded.scene.rulebook), loaded.ctx.supposing(who):
            try:
                order = shorthand.meaning(loaded.ctx, order._replace(options=tuple(typed.items())))
            except RefusedError as error:
                raise _refusal(loaded, who, shorthand.verb, str(error)) from None
        options = dict(order.options)
    else:
        options = {**shorthand.meaning, **typed}
    return order._replace(options=(*sorted(options.items()), *overruled))


def _no_such_action(loaded: LoadedFight, who: Combatant, words: Sequence[str]) -> AffrayError:
    spellings, name = verbs(loaded, who), _name_of(loaded.ctx, who)
    if not words:
        known = [name for each, name in spellings.items() if each == name]
        return AffrayError(message("Say what {who} does: {known:or}.", who=name, known=known))
    word = " ".join(words[: 1 + begins_a_phrase(spellings, words)])
    hint = nearest_verb(word, spellings) or " " + message(
        "Choose from: {names:, }.", names=[name for name, _ in legal_actions(loaded, who)]
    )
    return AffrayError(message('{who} has no action "{word}".', who=name, word=word) + hint)


def _refuse_if_nothing_to_choose(loaded: LoadedFight, who: Combatant, action: Action) -> None:
    """Tell one who has no potion so, and not that "potion" is an unknown word."""
    from_the_sheet = any(callable(each) and not isinstance(each, type) for each in action.options.values())
    if (
        from_the_sheet
        and not choices_of(action, who)
        and (reason := objection(loaded, who, Order(action.name)))
    ):
        raise _refusal(loaded, who, action.name, reason) from None


def _refusal(loaded: LoadedFight, who: Combatant, action: str, reason: str) -> RefusedError:
    name = _name_of(loaded.ctx, who)
    return RefusedError(message("{who} cannot {action}: {reason}.", who=name, action=action, reason=reason))


def _name_of(ctx: Context, who: Combatant) -> str:
    """Return somebody's name, marked as a plural if it is that of troops such as "Archers"."""
    return as_plural(who.name) if isinstance(ctx, NarratingContext) and ctx._is_plural(who) else who.name


class _Reader:
    """Reads targets and options in any order."""

    def __init__(self, action: Action, who: Combatant, names: Names) -> None:
        self.action, self.who, self.names = action, who, names
        self.choices = choices_of(action, who)
        self.numbers = [action.label(option) for option, choices in action.options.items() if choices is int]
        self.options: dict[str, Any] = {}
        self.targets: list[Combatant] = []

    def read(self, words: Sequence[str]) -> Order:
        if text := next((option for option, choices in self.action.options.items() if choices is str), None):
            self.options, words = {text: " ".join(words)}, ()
        # Each comma stays on the word before it, since a list of copies needs them.
        words = re.findall(r"[^\s,]+,?", re.sub(" ?,+", ",", " ".join(apart(" ".join(words)))))
        while words:
            if self.action.several and (copies := self.names.copies(words)):
                self.targets += copies[0]
                words = copies[1]
            else:
                rest = self._next([word.rstrip(",") for word in words])
                words = words[len(words) - len(rest) :]
        action, targets = self.action, list(dict.fromkeys(self.targets))
        if targets and action.aim == "nobody":
            raise AffrayError(message('"{action}" takes no target.', action=action.name))
        if len(targets) > 1 and not action.several:
            raise AffrayError(
                message('"{action}" takes one target: {targets:or}?', action=action.name, targets=targets)
            )
        order = Order.to(action.name, *targets[:1])
        return order._replace(options=tuple(sorted(self.options.items())), others=tuple(targets[1:]))

    def _next(self, words: Sequence[str]) -> Sequence[str]:
        """Take one target or option. Whole names come before filler words, and those before beginnings."""
        exact, numbers = by_spelling(self.choices), by_spelling(self.numbers)
        for phrase, rest in phrases(words):
            key = fold(phrase)
            if key in numbers and rest and _is_number(rest[0]):
                return self._set(numbers[key][:], int(rest[0]), rest[1:])
            if key in exact:
                return self._set(*self.choices[exact[key]], rest)
            if found := self.names.exactly(phrase):
                return self._aim(phrase, found, rest)
        if words[0] in _SELF:
            return self._aim(words[0], [self.who], words[1:])
        if len(self.numbers) == 1 and _is_number(words[0]):
            return self._set(self.numbers[0][:], int(words[0]), words[1:])
        options = by_spelling(map(self.action.label, self.action.options))
        if _is_filler(words) or (len(words) > 1 and fold(words[0]) in options):
            return words[1:]
        for phrase, rest in phrases(words):
            meanings: dict[tuple[str, Any], str] = {}
            for word in matches(phrase, self.choices):
                meanings.setdefault(self.choices[word], word)
            found = self.names.some(phrase)
            if len(meanings) + bool(found) > 1:
                raise ambiguous(phrase, [*meanings.values(), *(who.name for who in found)])
            if meanings:
                return self._set(*next(iter(meanings)), rest)
            if found:
                return self._aim(phrase, found, rest)
        if words[0] in _OWN_SIDE and self.action.several:
            return self._aim(words[0], self.names.sides[self.who.side.name], words[1:])
        if words[0] in _IMPLIED:
            return words[1:]
        text = " ".join(words)
        if number := numbers.get(fold(words[0])):
            raise AffrayError(message('"{number}" needs a number after it: "{number} 2".', number=number))
        if re.fullmatch(r"[+−-] ?[0-9]+", text):
            raise AffrayError(
                message(
                    'Leave out "{bonus}": the bonuses on a sheet count by themselves. For any other, say '
                    '"amend {bonus}" afterwards.',
                    bonus=text,
                )
            )
        known = [*self.choices, *self.numbers, *self.names.people]
        cause = message(
            '{who} cannot {action} "{text}": no such target or choice.',
            who=self.who,
            action=self.action.name,
            text=text,
        )
        raise AffrayError(cause + suggest(text, known))

    def _set(self, option: str, value: Any, rest: Sequence[str]) -> Sequence[str]:
        if self.options.setdefault(option, value) != value:
            raise AffrayError(
                message(
                    "Give one {key}: {said} or {given}?", key=option, said=self.options[option], given=value
                )
            )
        return rest

    def _aim(self, phrase: str, found: list[Combatant], rest: Sequence[str]) -> Sequence[str]:
        if len(found) > 1 and rest and rest[0].isdigit():
            raise self.names.unknown(f"{phrase} {rest[0]}")
        if len(found) > 1 and not self.action.several:
            raise ambiguous(phrase, [who.name for who in found])
        self.targets += found
        return rest


def _is_filler(words: Sequence[str]) -> bool:
    """Tell whether to pass over the first word. One of another language, such as "sa", may also begin a name."""
    first, second = ([*map(str.lower, words[:2]), "with"])[:2]
    return first in FILLERS.english or (first in FILLERS and second not in FILLERS.english)


def _is_number(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) < 8


def describe(ctx: Context, who: Combatant, order: Order) -> str:
    """Put somebody's order in words."""
    action = ctx.rulebook.actions[who.system].get(order.action)
    labels = {word: word for word in (*(choices_of(action, who) if action else ()), ANYWAY)}
    carried = {each.name for sheet in who.sheets for each in sheet.supplies()} if order.options else ()
    if action and action.aim == "anyone":
        labels |= {word: message("{item}", item=label) for word, label in labels.items() if word in carried}
    options = [
        joined([action.label(name), value], " ")
        if action and isinstance(value, int)
        else agreeing(labels.get(value, value), who.name)
        for name, value in order.options
    ]
    targets = [_name_of(ctx, each) for each in (order.target, *order.others) if each]
    if options and targets and action and action.aim == "anyone":
        template = message("{action} {options:, } on {targets}")
    elif options and action and action.aim == "anyone":
        template = "{action} {options:, }"
    elif targets and action and action.aim != "foe" and " " in action.name and not options:
        template = message("{action} on {targets}")
    else:
        template = ("{action:>} {targets}" if targets else "{action}") + " ({options:, })" * bool(options)
    return filled(template, {"action": action_label(ctx, who, order), "options": options, "targets": targets})


def involved(loaded: LoadedFight, who: Combatant, order: Order) -> list[Combatant]:
    """Return an order's targets, and those whom its free text may name."""
    found = [each for each in (order.target, *order.others) if each]
    action = loaded.scene.rulebook.actions[who.system].get(order.action)
    for option, text in order.options:
        if action and action.options.get(option) is str:
            found += Names(loaded.state).mentioned(re.split(r"[\s,;:]+", text))
    return found


def read_orders(loaded: LoadedFight, words: Sequence[str], *, checked: bool = True) -> dict[Combatant, Order]:
    """Read a line's order for each whom it names. If it is `checked`, those who cannot obey are left out."""
    names, ctx = Names(loaded.state), loaded.ctx
    actors, words = names.leading(words)
    orders, refusals = {}, {}
    for who in [who for who in actors if ctx.standing(who)] or actors[:1]:
        if not (ctx.standing(who) or _possible_while_down(loaded, who, words)):
            raise RefusedError(
                message("{who} is not standing: {fate}.", who=who, fate=FATE_LABELS[ctx.get(who, FATE)])
            )
        order = read_order(loaded, names, who, words)
        if (reason := objection(loaded, who, order)) and checked:
            refusals[who] = (action_label(ctx, who, order), reason)
        else:
            orders[who] = order
    for who, (action, reason) in refusals.items():
        if not orders:
            raise _refusal(loaded, who, action, reason)
        loaded.say(CANNOT, actor=who, action=action, reason=reason)
    return orders


def _possible_while_down(loaded: LoadedFight, who: Combatant, words: Sequence[str]) -> bool:
    """Tell whether a line gives one who is down an order for `while_down`, or takes such an order back."""
    ctx, actions = loaded.ctx, loaded.scene.rulebook.actions[who.system]
    if ctx.get(who, FATE) is not Fate.DOWN or not (verb := read_verb(verbs(loaded, who), words)):
        return False
    action = actions.get(verb[0]) or actions.get((ctx.get(who, ORDER) or PASS).action)
    return bool(action and action.while_down)


def give(loaded: LoadedFight, words: Sequence[str], *, checked: bool = True) -> None:
    """Give a standing order, and go on if the fight was waiting for it."""
    orders = read_orders(loaded, words, checked=checked)
    wait = loaded.waiting
    waited_for = next(
        (who for who in orders if wait and wait.question.who is who and wait.resumption.until != "now"), None
    )
    asked = waited_for if loaded.asks("order") or loaded.begin_turn_again() else None
    for who, order in orders.items():
        # A player who is asked leaves only this turn to the tactic, and one who says so beforehand leaves them all.
        stands = order.action != TACTIC or (loaded.ctx.get(who, PLAYED) and who is not asked)
        old = loaded.state.write(who, ORDER, order if stands else None)
        shown = (old and loaded.state.read(who, SHOWN_ORDER)) or (old,)
        loaded.state.write(who, SHOWN_ORDER, shown if loaded.ctx.secretly else ())
        loaded.state.write(who, DECLARED, None)
    who, order = next(iter(orders.items()))
    if order.action == TACTIC:
        loaded.say(RELEASED, who=list(orders))
    else:
        what = describe(loaded.ctx, who, order)
        loaded.say(ORDERED, who=list(orders), what=what, targets=involved(loaded, who, order))
    answered = loaded.scene.rulebook.answered
    changed = [
        who for who in orders if who is not waited_for and (hookspecs.reordered, who.system) in answered
    ]
    if changed:
        loaded.at_once([Entry(heed(), who, NOBODY) for who in changed])
    if waited_for and not (asked or _turned(loaded, waited_for, orders[waited_for])):
        loaded.say(UNDER_WAY, actor=waited_for)
    elif waited_for:
        loaded.ctx.left_to_tactic = waited_for if order.action == TACTIC else NOBODY
        loaded.dice_source.policy.answering = loaded.asks("dice")
        loaded.resume()


@HOST.step()
def heed(ctx: Context) -> None:
    """The rules hear of the actor's new order."""
    hookspecs.reordered(ctx)


def _turned(loaded: LoadedFight, who: Combatant, order: Order) -> bool:
    """Turn a blow that waits for its first die on the order's target, if that is a foe as near as the old one."""
    ctx, stopped, wait = loaded.ctx, loaded.state.next_step, loaded.waiting
    old, new = stopped.target, order.target
    if not wait or wait.rolls or stopped.call.step is not strike or not new or new.side is who.side:
        return False
    if ctx.rulebook.actions[who.system][order.action].aim != "foe" or not within(ctx, old, new):
        return False
    retarget(loaded.state, who, old, new)
    if ctx.get(who, ENGAGES) is old:
        ctx.set(who, ENGAGES, new)
    return True


def at_once(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Carry out an order now, out of turn. Standing orders and turns are left as they are."""
    orders, waits = read_orders(loaded, words), len(loaded.waits)
    for who in orders:
        # So that a lack of room is told again.
        loaded.state.write(who, KEPT_BACK, False)
    before = _what_an_action_changes(loaded)
    loaded.at_once(
        [Entry(act_now(order._replace(target=NOBODY)), who, order.target) for who, order in orders.items()]
    )
    if len(loaded.waits) <= waits and not loaded.ctx.events:
        loaded.message = (
            message("The rules give {who} nothing to do with that order just now.", who=orders)
            if _what_an_action_changes(loaded) == before
            else message('It is done, though the rules tell nothing of it. See "status".')
        )


def _what_an_action_changes(loaded: LoadedFight) -> object:
    """Return the agenda and the tracks, but for those that any order sets."""
    return list(loaded.state.agenda), {
        (track, holder): value
        for track, values in loaded.state.tracks.items()
        if track not in (ORDER, ORDER_NOW, LET_THROUGH, ENGAGES)
        for holder, value in values.items()
        if value != track.default
    }


@HOST.step()
def act_now(ctx: Context, order: Order) -> None:
    """The actor carries out an order out of turn."""
    given = order._replace(target=ctx.target)
    order = (tactics_order(ctx) or PASS) if order.action == TACTIC else aim(ctx, given)
    if reason := refused(ctx, order):
        ctx.say(CANNOT, action=action_label(ctx, ctx.actor, order), reason=reason)
    elif order.action != PASS.action:
        ctx.set(ctx.actor, ORDER_NOW, given)
        ctx.then(perform(order._replace(target=NOBODY)), target=order.target)
        ctx.then(forget_order_now())


@HOST.step()
def forget_order_now(ctx: Context) -> None:
    """The actor has finished what they did out of turn."""
    ctx.set(ctx.actor, ORDER_NOW, None)
