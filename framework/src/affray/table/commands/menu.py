"""What a combatant can be ordered to do now: for help, completion and forms."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from affray import hookspecs
from affray.engine.combat.turns import ANYWAY, PASS, TACTIC, aim, perform, refused
from affray.engine.contexts.questions import StopToAsk
from affray.engine.interventions import try_on_a_copy
from affray.engine.model.agenda import Entry
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.tracks import (
    FATE,
    POSITION,
    Fate,
)
from affray.engine.model.values import Order
from affray.engine.plugins.actions import Action, Refusal
from affray.engine.runner import blaming
from affray.errors import PluginError
from affray.messages import message
from affray.table.loaded_fight import LoadedFight

ALWAYS_OFFERED = {
    PASS.action: message("Do nothing."),
    TACTIC: message("Follow the tactic, until given another order."),
}


class Option(NamedTuple):
    """One of an action's options."""

    name: str
    words: list[str]
    """What may be chosen now. A number has none."""
    needed: bool = False
    """The action is refused without it."""
    personal: bool = False
    """Its words come from the actor's sheet, as weapons and spells do."""


class Offer(NamedTuple):
    """One action, with all that a form needs in order to ask for it."""

    name: str
    help: str
    aim: str = "nobody"
    several: bool = False
    options: tuple[Option, ...] = ()
    text: str | None = None
    """The label of its free text, if it takes any."""
    words: tuple[tuple[str, list[str]], ...] = ()
    """What that text can be made of, under headings."""


class Menu:
    """Tries one combatant's actions against the rules. Nothing is changed."""

    def __init__(self, loaded: LoadedFight, who: Combatant) -> None:
        self.loaded, self.who = loaded, who
        # A seat is given no free text but what it can make of offered words.
        self._actions = {
            name: action
            for name, action in loaded.scene.rulebook.actions[who.system].items()
            if not loaded.believed or action.words or str not in action.options.values()
        }

    @cached_property
    def _sorts(self) -> list[Combatant]:
        return _one_of_each_sort(self.loaded)

    def can_act_while_down(self) -> bool:
        """Tell whether the combatant is down, in a game that still gives them something to do."""
        down = self.loaded.ctx.get(self.who, FATE) is Fate.DOWN
        return down and any(action.while_down for action in self._actions.values())

    def legal(self) -> list[Action]:
        """Return each action that the rules would allow against someone, in some way."""
        standing = self.loaded.ctx.standing(self.who)
        return [
            action
            for action in self._actions.values()
            if (standing or action.while_down)
            and (
                str in action.options.values() or any(self._allows(action, way) for way in self._ways(action))
            )
        ]

    def every(self) -> list[Action]:
        """Return each action of the combatant's game, for a game master who overrules."""
        return list(self._actions.values())

    def offer(self, name: str, *, overruling: bool = False) -> Offer:
        """Return an action with the options that can be chosen now or, `overruling`, with them all."""
        if name in (PASS.action, TACTIC):
            return next(Offer(verb, meaning) for verb, meaning in ALWAYS_OFFERED.items() if verb == name)
        action, options = self._actions[name], []
        choices: dict[str, dict[Any, str]] = {}
        for word, (option, value) in choices_of(action, self.who).items():
            choices.setdefault(option, {}).setdefault(value, word)
        bare = self._allows(action, ())
        for option, kind in action.options.items():
            if kind is int:
                options.append(Option(action.label(option), []))
            elif values := choices.get(option):
                allowed = [word for value, word in values.items() if self._allows(action, ((option, value),))]
                # A fixed word may be legal only beside another, so only the sheet's own are sifted.
                words = allowed if callable(kind) and not overruling else list(values.values())
                needed = not bare and (bool(allowed) or (overruling and callable(kind)))
                options += [Option(action.label(option), words, needed, callable(kind))] * bool(words)
        text = next((action.label(option) for option, kind in action.options.items() if kind is str), None)
        words_by_heading = tuple(offered_words(self.loaded, self.who, action).items())
        return Offer(
            action.name, action.help, action.aim, action.several, tuple(options), text, words_by_heading
        )

    def _ways(self, action: Action) -> list[tuple[tuple[str, Any], ...]]:
        chosen = [(way,) for way in dict.fromkeys(choices_of(action, self.who).values())]
        numbers = tuple((option, 1) for option, kind in action.options.items() if kind is int)
        return [(), *chosen, *(tuple(sorted(way + numbers)) for way in ((), *chosen[:1]) if numbers)]

    def _allows(self, action: Action, way: tuple[tuple[str, Any], ...]) -> bool:
        targets = [each for each in self._sorts if _can_aim(self.loaded, self.who, each, action.aim)]
        own = [self.who] * (action.aim in ("ally", "anyone"))
        unaimed = [NOBODY] * (not self.loaded.believed or action.aim != "foe")
        return any(
            objection(self.loaded, self.who, Order(action.name, target, way)) is None
            for target in (*unaimed, *own, *targets)
        )


def choices_of(action: Action, who: Combatant) -> dict[str, tuple[str, Any]]:
    """Return each word that an actor may add to an action, with the option and the value that it sets."""
    words: dict[str, tuple[str, Any]] = {}
    for option, choices in action.options.items():
        if not isinstance(choices, type):
            given = choices(who) if callable(choices) else choices
            for word in given:
                value = given[word] if isinstance(given, Mapping) else word
                words[word if callable(choices) else action.label(word)] = (option, value)
    return words


def objection(loaded: LoadedFight, who: Combatant, order: Order) -> str | None:
    """Say why the rules would refuse an order now, changing nothing."""
    if order.action == TACTIC:
        return None
    if loaded.believed:
        return _known_objection(loaded, who, order)
    try:
        with blaming(loaded.scene.rulebook), loaded.ctx.supposing(who):
            order = aim(loaded.ctx, order)
            if (reason := refused(loaded.ctx, order)) or not order.get(ANYWAY):
                return reason
            reason = refused(loaded.ctx, order._replace(options=order.options[:-1]))
        return reason and _beyond_overruling(loaded, who, order, reason)
    except StopToAsk:
        return None  # It will be asked when the order's moment comes.


def _known_objection(loaded: LoadedFight, who: Combatant, order: Order) -> str | None:
    """Ask each refusal by itself, and pass over those that need what the players do not know."""
    action = loaded.scene.rulebook.actions[who.system].get(order.action)
    if action and action.aim == "foe" and not order.target and (foes := possible_targets(loaded, who, "foe")):
        reasons = (_known_objection(loaded, who, order._replace(target=foe)) for foe in foes)
        return (first := next(reasons)) and (first if all(reasons) else None)
    # Overruled, an order meets only the host's own refusals.
    asked: list[tuple[Refusal, Order]] = [
        (refused, order._replace(options=(*order.options, (ANYWAY, ANYWAY))))
    ]
    asked += [(each, order) for each in action.refusals] + [(hookspecs.refusal, order)] if action else []
    for refusal, given in asked:
        # The rules never made this state, and may fail on it.
        with suppress(StopToAsk, PluginError), blaming(loaded.scene.rulebook), loaded.ctx.supposing(who):
            if reason := refusal(loaded.ctx, given):
                return reason
    return None


def _beyond_overruling(loaded: LoadedFight, who: Combatant, order: Order, reason: str) -> str | None:
    """Try an overruled order on a copy of the fight: some refusals are of what the rules cannot do at all."""
    try:
        try_on_a_copy(loaded.state, Entry(perform(order._replace(target=NOBODY)), who, order.target))
    except PluginError:
        return message("{reason}, and that cannot be overruled", reason=reason)
    return None


def _one_of_each_sort(loaded: LoadedFight) -> list[Combatant]:
    """Return somebody for each sheet, place and plight. In a crowd, the rules answer alike for most."""
    state, sorts = loaded.state, dict[object, Combatant]()
    conditions = [track for track in state.tracks if track.condition]
    for who in loaded.scene.combatants:
        health = loaded.scene.rulebook.plugins[who.system].health
        hurt = health and health.out_of and state.read(who, health) < state.read(who, health.out_of)
        plight = (state.read(who, FATE), hurt, *(state.read(who, each) for each in conditions))
        sorts.setdefault(
            (id(loaded.scene.origins[who].entrant), who.side, state.read(who, POSITION), plight), who
        )
    return list(sorts.values())


def _can_aim(loaded: LoadedFight, who: Combatant, other: Combatant, aim: str) -> bool:
    fate, friend = loaded.state.read(other, FATE), other.side is who.side
    if aim == "foe":
        return not friend and fate is Fate.STANDING
    return fate is not Fate.REMOVED and (aim == "anyone" or (aim == "ally" and friend))


def possible_targets(loaded: LoadedFight, who: Combatant, aim: str) -> list[Combatant]:
    """Return whom an action can be aimed at: standing foes, then friends, and last the foes who have fallen."""
    found = [other for other in loaded.scene.combatants if _can_aim(loaded, who, other, aim)]
    return sorted(
        found, key=lambda other: 1 if other.side is who.side else 2 - 2 * loaded.ctx.standing(other)
    )


def legal_actions(loaded: LoadedFight, who: Combatant) -> Iterator[tuple[str, str]]:
    """Yield, with its help, each action that the rules would let somebody do to someone, in some way."""
    yield from ((action.name, action.help) for action in Menu(loaded, who).legal())
    yield from ALWAYS_OFFERED.items()


def offered_words(loaded: LoadedFight, who: Combatant, action: Action) -> dict[str, list[str]]:
    """Return, by heading, the words that an action's free text can now be made of."""
    if action.words is None:
        return {}
    with suppress(StopToAsk), blaming(loaded.scene.rulebook), loaded.ctx.supposing(who):
        return {heading: list(words) for heading, words in action.words(loaded.ctx).items()}
    return {}
