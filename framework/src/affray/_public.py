"""What `affray` exports."""

from affray import hookspecs as hooks
from affray.dice.odds import dice_odds
from affray.dice.ranges import dice_for_range
from affray.dice.tables import table_row
from affray.engine.combat.blows import (
    deal,
    foreign,
    mitigated,
    profile_of,
    recover,
    soldier_of,
    strike,
    suffer,
)
from affray.engine.combat.bodies import by_each_body, on_each_body
from affray.engine.combat.conditions import disabled, fell, inflict, last_round, lift
from affray.engine.combat.cross_system import Profile, Soldier
from affray.engine.combat.kinds import KINDS, MATERIALS, PHYSICAL, Kinds, kind_called, weapon_blow
from affray.engine.combat.reserves import call_in, is_reserve, reserves
from affray.engine.combat.tactics import first_allowed
from affray.engine.combat.turns import (
    PASS,
    action_label,
    carry_out,
    declare,
    declared,
    given_order,
    order_for,
    refused,
    take_turn,
)
from affray.engine.contexts.base import Context, traced_apart
from affray.engine.contexts.crowd import Crowd
from affray.engine.contexts.events import Event, Wording
from affray.engine.contexts.rolls import Check, Occasion, Roll
from affray.engine.model.agenda import Call, Clock, Moment, Step
from affray.engine.model.combatants import FIGHT, NOBODY, Combatant, Holder, Side
from affray.engine.model.encounter import Encounter, checked
from affray.engine.model.supplies import Supply
from affray.engine.model.tracks import (
    ACTED,
    ALOFT,
    BODIES,
    BODIES_AT_FIRST,
    CAUGHT,
    ENGAGES,
    FATE,
    HIDDEN,
    LEFT_AS,
    ONE_OF_MANY,
    ORDER,
    POSITION,
    REAR,
    SAVING_AGAINST,
    SUMMED_UP,
    Fate,
    Track,
)
from affray.engine.model.values import Attack, Blow, Body, Modifier, Order, Recovery, total
from affray.engine.plugins.actions import Action
from affray.engine.plugins.creature_sources import Creature, Listing, Offer, Unread
from affray.engine.plugins.hooks import Hook, every_answer, first_answer
from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.rule import Rule
from affray.engine.plugins.sheets import Dice, Hint, Model, Setting, Sheet
from affray.engine.space.areas import bodies_in, cover, in_area
from affray.engine.space.distances import REACH, behind, distance, engaged, engaging, within
from affray.engine.space.frontage import body_of, has_room, most_attackers, out_of_reach_above, width_at
from affray.engine.space.moving import approach, come_down, take_off, way_home, withdraw
from affray.engine.space.targeting import choose_foe
from affray.errors import AffrayError, PluginError, RefusedError
from affray.json_option import json_or_text
from affray.languages import in_language
from affray.messages import Message, joined, listed, message, translated
from affray.spelling import did_you_mean, fold, look_up, name_key, suggest
from affray.table.fight import Fight
from affray.table.files.bestiaries import Bestiary
from affray.table.files.encounters import load
from affray.table.files.plugins import installed
from affray.table.reply import Reply
from affray.vocabulary import Keyword, in_english, spellings

__all__ = [
    "ACTED",
    "ALOFT",
    "BODIES",
    "BODIES_AT_FIRST",
    "CAUGHT",
    "ENGAGES",
    "FATE",
    "FIGHT",
    "HIDDEN",
    "KINDS",
    "LEFT_AS",
    "MATERIALS",
    "NOBODY",
    "ONE_OF_MANY",
    "ORDER",
    "PASS",
    "PHYSICAL",
    "POSITION",
    "REACH",
    "REAR",
    "SAVING_AGAINST",
    "SUMMED_UP",
    "Action",
    "AffrayError",
    "Attack",
    "Bestiary",
    "Blow",
    "Body",
    "Call",
    "Check",
    "Clock",
    "Combatant",
    "Context",
    "Creature",
    "Crowd",
    "Dice",
    "Encounter",
    "Event",
    "Fate",
    "Fight",
    "Hint",
    "Holder",
    "Hook",
    "Keyword",
    "Kinds",
    "Listing",
    "Message",
    "Model",
    "Modifier",
    "Moment",
    "Occasion",
    "Offer",
    "Order",
    "Plugin",
    "PluginError",
    "Profile",
    "Recovery",
    "RefusedError",
    "Reply",
    "Roll",
    "Rule",
    "Setting",
    "Sheet",
    "Side",
    "Soldier",
    "Step",
    "Supply",
    "Track",
    "Unread",
    "Wording",
    "action_label",
    "approach",
    "behind",
    "bodies_in",
    "body_of",
    "by_each_body",
    "call_in",
    "carry_out",
    "checked",
    "choose_foe",
    "come_down",
    "cover",
    "deal",
    "declare",
    "declared",
    "dice_for_range",
    "dice_odds",
    "did_you_mean",
    "disabled",
    "distance",
    "engaged",
    "engaging",
    "every_answer",
    "fell",
    "first_allowed",
    "first_answer",
    "fold",
    "foreign",
    "given_order",
    "has_room",
    "hooks",
    "in_area",
    "in_english",
    "in_language",
    "inflict",
    "installed",
    "is_reserve",
    "joined",
    "json_or_text",
    "kind_called",
    "last_round",
    "lift",
    "listed",
    "load",
    "look_up",
    "message",
    "mitigated",
    "most_attackers",
    "name_key",
    "on_each_body",
    "order_for",
    "out_of_reach_above",
    "profile_of",
    "recover",
    "refused",
    "reserves",
    "soldier_of",
    "spellings",
    "strike",
    "suffer",
    "suggest",
    "table_row",
    "take_off",
    "take_turn",
    "total",
    "traced_apart",
    "translated",
    "way_home",
    "weapon_blow",
    "width_at",
    "withdraw",
    "within",
]
