"""Offers each clause to the readers. What is said twice becomes one ability, and nothing is dropped."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from affray import message
from affray_adnd.specials import attacks, defences, holds, lists
from affray_adnd.specials.clauses import Clause, clauses, sentences
from affray_adnd.specials.creature import Bearers, Creature, Reading, Table, details, in_words, playable
from affray_adnd.specials.labels import DEFENCE, labelled
from affray_adnd.specials.natures import lowered, words_of
from affray_adnd.specials.terms import UNKNOWN, Term, Terms
from affray_adnd.specials.vocabulary import ELEMENTS, IDLE, IDLE_LABELS

MAX_ABILITIES = 30
MAX_TERMS = 40
_BREATHERS = "dragon, winter wolf, behir"

READERS = (
    defences.nature,
    defences.magic_resistance,
    defences.needs_weapon,
    defences.harming_metal,
    defences.harmed_only_by,
    defences.resistance,
    defences.hard_to_hit,
    defences.as_hit_dice,
    defences.regeneration,
    defences.surprise,
    defences.fearlessness,
    defences.save_bonus,
    defences.saves_as,
    defences.invisibility,
    defences.flight,
    defences.caster,
    holds.hold,
    holds.web,
    holds.summoning,
    attacks.attack,
)


class Ability(NamedTuple):
    clause: Clause
    reading: Reading
    implied: list[str]
    """The details that come of the creature's name."""
    assumed: list[str]
    unplayed: list[str]

    @property
    def name(self) -> str:
        return str(self.reading.powers[0]["name"]) if self.reading.powers else ""


def _read(clause: Clause, creature: Creature) -> Ability | None:
    """Offer a clause to each reader, and return the first reading that leaves no term over."""
    clause = _on_a_weapon(clause, creature)
    said = _without_subject(clause._replace(terms=clause.terms[:MAX_TERMS]), creature)
    if len(clause.terms) > MAX_TERMS or any(term.tag == UNKNOWN for term in said):
        return None
    creature = creature._replace(attacks=clause.attacks, label=clause.label)
    # "Paralysis as a ghoul" takes the ghoul's details.
    if like := next((term for term in said if term.tag == "like"), None):
        creature, said = (
            creature._replace(words=words_of(like.value)),
            [each for each in said if each != like],
        )
    named = details(creature, said)
    for added in (named, []) if named else ([],):
        for reader in READERS:
            terms = Terms([*said, *added], clause.text)
            terms.set_aside("see")
            if (reading := reader(terms, creature)) and not terms.left:
                if not all(map(playable, reading.powers)):
                    return None
                if clause.label == DEFENCE and not all(_defends(each, said) for each in reading.powers):
                    return None
                implied = [*filter(None, map(in_words, added)), *terms.implied]
                unplayed = [clause.sentence[term.start : term.end] for term in terms.unplayed]
                return Ability(clause, reading, implied, terms.assumed, unplayed)
    return None


def _defends(table: Table, said: list[Term]) -> bool:
    """Tell a defence from an attack. An aura or a stench, if it is called one, keeps attackers off."""
    radiates = any(term.tag == "way" and term.value in ("aura", "stench", "sight") for term in said)
    return table["trigger"] in ("always", "harmed") or (radiates and table["trigger"] in ("near", "seen"))


def _on_a_weapon(clause: Clause, creature: Creature) -> Clause:
    """Make "poison on darts" or "poisoned darts" a rider of the darts, if it carries some."""
    for name in creature.weapons if not clause.attacks else ():
        found = re.search(
            rf"(?:\bon (?:its |the )?|poisoned )({re.escape(name)}s?)\b", lowered(clause.sentence)
        )
        terms = [term for term in clause.terms if not (found and found.start(1) <= term.start < found.end())]
        if terms != clause.terms:
            return clause._replace(terms=terms, attacks=(name,))
    return clause


def _without_subject(clause: Clause, creature: Creature) -> list[Term]:
    """Leave out the creature's own name, so that "fire giants are immune to cold" is not about fire."""
    kept: list[Term] = []
    in_name = False
    for term in reversed(clause.terms):
        may_be = term.tag == UNKNOWN or in_name
        in_name = may_be and bool(words_of(clause.sentence[term.start : term.end]) & creature.words)
        kept += [] if in_name else [term]
    return kept[::-1]


def _both(first: Clause, second: Clause) -> Clause:
    """Join two wordings of one ability."""
    shift = len(first.sentence) + 2
    moved = [
        term._replace(start=term.start + shift, end=term.end + shift) if term.end else term
        for term in second.terms
    ]
    bearers = tuple(sorted({*first.attacks, *second.attacks}, key=str))
    label = DEFENCE if DEFENCE in (first.label, second.label) else first.label or second.label
    text, sentence = f"{first.text}; {second.text}", f"{first.sentence}; {second.sentence}"
    return Clause(first.terms + moved, text, sentence, bearers, label=label)


@dataclass
class Findings:
    """What has been made of a sheet's wordings so far."""

    creature: Creature
    abilities: list[Ability] = field(default_factory=list)
    spell_like: list[Table] = field(default_factory=list)
    spells: list[str] = field(default_factory=list)
    items: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    pending: list[Clause] = field(default_factory=list)
    """Clauses that say too little alone, such as the rider "acid", and that a later one may complete."""

    def read_text(self, text: str, block: str = "") -> None:
        """Read `special`, with the stat block that it comes from, or one wording of `powers`."""
        in_spells = False
        for label, sentence in labelled(text, block):
            spells = lists.spell_list(sentence, continued=in_spells)
            in_spells = spells is not None
            if re.match(rf"(?:{IDLE_LABELS}) ?:|[a-z ]+: ?(?:nil|none)$", lowered(sentence)):
                continue
            if spells is not None:
                self.spells += spells
            elif (items := lists.item_list(sentence)) is not None:
                self.items += items
            else:
                innate = lists.spell_like_list(sentence) or lists.Innate(sentence, [])
                for clause in clauses(innate.before):
                    self._read_clause(clause._replace(label=label))
                self.unread += [words for words, table in innate.items if not self._add_spell(table, label)]

    def read_rider(self, text: str, bearers: Bearers) -> None:
        """Read the words after an attack's damage."""
        for clause in (each for sentence in sentences(text) for each in clauses(sentence)):
            clause = clause._replace(attacks=bearers)
            if not self._add(clause):
                self.pending.append(clause)

    def read_attack_name(self, text: str, bearers: Bearers) -> None:
        """Read `2-8 (poison)` as a rider. Any other name, such as a bite, is only a name."""
        for clause in clauses(text):
            only_limbs = all(term.tag == "limb" for term in clause.terms)
            if not only_limbs and not any(term.value in ("rake", "hug") for term in clause.terms):
                self._add(clause._replace(attacks=bearers))

    def _read_clause(self, clause: Clause) -> None:
        if re.fullmatch(IDLE, lowered(clause.text)):
            return
        if self._whose_save(clause):
            return
        spell = lists.spell_like(clause.text)
        name = spell.name if spell else ""
        # A dragon's "lightning bolt (6d6)" is its breath, and anybody else's is the spell.
        first = spell and (
            (spell.uses is not None and name in lists.ALSO_ABILITIES)
            or (spell.figures and name in lists.COMMON_SPELLS and not self.creature.is_a(_BREATHERS))
        )
        if not first and self._add(clause):
            return
        # After "eye rays: charm", which was not read, "sleep" is no spell.
        common = name in lists.COMMON_SPELLS and not any(
            ":" in each.text for each in self.pending[-MAX_ABILITIES:]
        )
        if spell and (spell.uses is not None or common) and self._add_spell(spell.table, clause.label):
            self.notes += [message('"{text}" is read as the spell, once a day', text=clause.text)] * (
                spell.uses is None
            )
        elif not self._join_any(clause):
            self.pending.append(clause)

    def _add_spell(self, table: Table | None, label: str) -> bool:
        """Keep a spell-like power, unless it is an attack that is listed among defences."""
        if not table or (label == DEFENCE and lists.is_attack(table["spell"])):
            return False
        self.spell_like.append(table)
        return True

    def _whose_save(self, clause: Clause) -> bool:
        """Settle "save at +2" after an attack: a penalty is the victim's, and a bonus may be either's."""
        bonus = {term.tag: term.value for term in clause.terms}
        last = self.abilities[-1].reading.powers if self.abilities else ()
        if set(bonus) - {"against"} != {"save", "signed"} or not last or "save" not in last[0]:
            return False
        another_save = bonus.get("against") not in (None, last[0]["against"])
        if clause.label == DEFENCE != self.abilities[-1].clause.label:
            return False
        if another_save or (bonus["signed"] > 0 and re.search(r"(?i)saves|throws", clause.text)):
            return False
        if bonus["signed"] > 0 or not self._join(len(self.abilities) - 1, clause):
            self.unread.append(clause.text)
        return True

    def hint_at_breath(self) -> None:
        """Read a breath of no kind again, as the one element that its bearer is immune to."""
        immune = {
            kind
            for each in self.abilities
            for found in lists_of_kinds(each)
            for kind in found.get("immune", ())
        }
        if len(elements := immune.intersection(ELEMENTS)) == 1:
            creature = self.creature._replace(element=elements.pop())
            self.abilities = [
                (each.name == "breath" and _read(each.clause, creature)) or each for each in self.abilities
            ]

    def _add(self, clause: Clause) -> bool:
        """Read a clause, as a new ability or as more about one that is there. Tell whether it was read."""
        ability = _read(clause, self.creature)
        if not ability or len(self.abilities) >= MAX_ABILITIES:
            return False
        if not ability.name or ability.reading.powers[0]["effects"][0] in lists_of_kinds(ability):
            self.abilities.append(ability)
            return True
        # "Save or die" beside a poison is that poison.
        names = {ability.name, "poison"} if ability.name == "death" else {ability.name}
        for place, other in enumerate(self.abilities):
            elsewhere = clause.attacks and other.clause.attacks and clause.attacks != other.clause.attacks
            if other.name in names and not elsewhere:
                if self._join(place, clause):
                    return True
                if _same_occasion(ability, other):
                    return False
        for earlier in self.pending[:MAX_ABILITIES]:
            joined = _read(_both(earlier, clause), self.creature) if _share_a_term(earlier, clause) else None
            if joined and joined.name == ability.name:
                self.pending.remove(earlier)
                ability = joined
                break
        self.abilities.append(ability)
        return True

    def _join(self, place: int, clause: Clause) -> bool:
        joined = _read(_both(self.abilities[place].clause, clause), self.creature)
        if joined and joined.name:
            self.abilities[place] = joined
        return bool(joined and joined.name)

    def _join_any(self, clause: Clause) -> bool:
        """Take a clause such as "acid", or "save for half", as more about an earlier ability."""
        tags = {term.tag for term in clause.terms}
        if UNKNOWN in tags or not self.abilities:
            return False
        if tags & {"save", "no save", "barred", "except", "rises"} and not tags & {"way", "hold", "weapon"}:
            return self._join(len(self.abilities) - 1, clause)
        return any(
            self._join(place, clause)
            for place, other in enumerate(self.abilities)
            if "guard" not in tags
            and other.name
            and _share_a_term(other.clause, clause)
            and not lists_of_kinds(other)
        )


def lists_of_kinds(ability: Ability) -> list[Any]:
    """Return an ability's effects that only list kinds. Those add up, where other wordings must agree."""
    return [
        each
        for power in ability.reading.powers
        for each in power["effects"]
        if power["trigger"] == "always" and each["effect"] in ("resistance", "modifier")
    ]


def _share_a_term(first: Clause, second: Clause) -> bool:
    ours, theirs = (
        {term[:2] for term in each.terms if term.tag in ("kind", "way", "hold")} for each in (first, second)
    )
    return bool(ours & theirs)


def _same_occasion(first: Ability, second: Ability) -> bool:
    """Tell whether two abilities of one name would both act on one hit, so that they must be one."""
    ours, theirs = first.reading.powers[0], second.reading.powers[0]
    apart = (
        ours.get("attacks") and theirs.get("attacks") and not set(ours["attacks"]) & set(theirs["attacks"])
    )
    return first.name == second.name and ours["trigger"] == theirs["trigger"] != "action" and not apart
