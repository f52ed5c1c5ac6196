"""Reading and writing an assignment: `3 7 strike thug1, 11 climb concentrate else 9 dodge; 9 walk back`."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TypeVar

from affray import (
    ENGAGES,
    NOBODY,
    AffrayError,
    Combatant,
    Context,
    Keyword,
    RefusedError,
    did_you_mean,
    fold,
    joined,
    message,
    spellings,
)
from affray_d20pool import vocabulary as words
from affray_d20pool.attacks import weapon_or_spell
from affray_d20pool.default_assignment import weapon_against
from affray_d20pool.figures import distance_in, metres_in
from affray_d20pool.grapple import GRAPPLED, VICTIM
from affray_d20pool.hand import unspent
from affray_d20pool.moving import MOVES
from affray_d20pool.sheet import Character, Spell, Weapon
from affray_d20pool.skills import skills_by_spelling, title
from affray_d20pool.spells import which_spell
from affray_d20pool.uses import Assignment, Use, Verb, spoken
from affray_d20pool.vocabulary import KEYWORDS

T = TypeVar("T")

MAX_STEPS = 30
MAX_PHRASE = 12
AIMED = (Verb.ATTACK, Verb.WRESTLE, Verb.CAST, *MOVES)


class UnreadableError(Exception):
    """Why a line is not an assignment, as a clause. A word that is not known is a `RefusedError`, with a hint."""


def read(ctx: Context, line: str) -> Assignment:
    """Read the actor's assignment of the dice in hand."""
    line = re.sub(r"[(:+'’→]|->", " ", line.replace(")", ";"))
    # The comma of "2,5 m" parts nothing.
    line = re.sub(
        r"\b(\d+),(\d\d? ?([^\W\d]+))", lambda at: f"{at[1]}.{at[2]}" if metres_in(at[3]) else at[0], line
    )
    clauses: list[list[str]] = [[]]
    for word in re.sub(r"([,;])", r" \1 ", line).split():
        ends = word in ",;" or word in words.THEN or word in words.ELSE
        if not ends:
            clauses[-1].append(word)
        elif word != "," or not all(map(_is_number, clauses[-1])):  # "3, 7 strike" is one step.
            clauses += [[word], []] if word == ";" or word in words.ELSE else [[]]
    clauses = [clause for clause in clauses if clause]
    if len(clauses) > MAX_STEPS:
        raise UnreadableError(message("an assignment has {most} parts at most", most=MAX_STEPS))
    assignment = _Reader(ctx, clauses).steps(unspent(ctx), in_fallback=False)
    if not assignment:
        raise UnreadableError(message('say what the dice do, as in "3 7 strike thug1, 9 dodge"'))
    return assignment


# Whole messages, so that a language can add its own small words.
_STEPS = {
    Verb.ATTACK: message("{dice} attack with {means}"),
    Verb.DODGE: message("{dice} dodge"),
    Verb.WRESTLE: message("{dice} wrestle"),
    Verb.ESCAPE: message("{dice} escape"),
    Verb.RUN: message("{dice} run back"),
    Verb.WALK: message("{dice} walk back"),
    Verb.STAND: message("{dice} stand"),
    Verb.DRINK: message("{dice} drink"),
    Verb.POISON: message("{dice} poison {means}"),
    Verb.CAST: message("{dice} cast {means}"),
}
_AIMED_STEPS = _STEPS | {
    Verb.ATTACK: message("{dice} attack {target} with {means}"),
    Verb.WRESTLE: message("{dice} wrestle {target}"),
    Verb.RUN: message("{dice} run {target}"),
    Verb.WALK: message("{dice} walk {target}"),
    Verb.CAST: message("{dice} cast {means} {target}"),
}


def write(ctx: Context, assignment: Assignment) -> str:
    """Put a default assignment in words that `read` accepts."""
    faces, steps = unspent(ctx), []
    for use in assignment:
        template = (_AIMED_STEPS if use.target else _STEPS)[use.verb]
        values = {
            "dice": " ".join(str(faces[place]) for place in use.dice),
            "means": weapon_or_spell(ctx.actor, use.what).label,
            "target": use.target.name if use.target else "",
        }
        step = message(template, **values)
        steps.append(message("{step} concentrate", step=step) if use.concentrate else step)
    return joined(steps)


def _is_filler(clause: list[str]) -> bool:
    """Tell whether to pass over the first word. One of another language, such as "sa", may also begin a name."""
    first, second = [*map(str.lower, clause[:2]), "with"][:2]
    return first in words.FILLERS.english or (first in words.FILLERS and second not in words.FILLERS.english)


def _by_spelling(means: Iterable[Weapon | Spell]) -> dict[str, str]:
    """Return the names of some weapons or spells by each of their spellings. The sheet's own win, being last."""
    means = list(means)
    translations = {name: each.name for each in means for name in spellings(each.label)[1:]}
    return translations | {each.label: each.name for each in means}


def _is_number(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) < 6


def _take(clause: list[str], meanings: Mapping[str, T]) -> T | None:
    """Take the longest known phrase off the front of a clause."""
    known = {fold(spelling): meaning for spelling, meaning in meanings.items()}
    for length in range(min(len(clause), MAX_PHRASE), 0, -1):
        if (key := fold("".join(clause[:length]))) in known:
            del clause[:length]
            return known[key]
    return None


def _takes(clause: list[str], keyword: Keyword) -> bool:
    return bool(_take(clause, dict.fromkeys(keyword, True)))


class _Reader:
    def __init__(self, ctx: Context, clauses: list[list[str]]) -> None:
        self.ctx, self.clauses, self.sheet = ctx, clauses, ctx.actor.sheet(Character)
        self.foe = NOBODY
        """The last foe named, who is meant by a step that names none."""

    def steps(self, hand: dict[int, int], *, in_fallback: bool) -> Assignment:
        """Read steps to the end of the line or, in a fallback, to the next semicolon."""
        while self.clauses and self.clauses[0] == [";"] and not in_fallback:
            del self.clauses[0]
        if not self.clauses or self.clauses[0] == [";"]:
            return ()
        clause = self.clauses.pop(0)
        if clause[0] in words.ELSE:
            raise UnreadableError(
                message('"{word}" comes straight after the step that may fail', word=clause[0])
            )
        faces = self._faces(clause)
        left = dict(hand)
        step = self._use(clause)._replace(dice=tuple(sorted(self._die(face, left) for face in faces)))
        if not (self.clauses and self.clauses[0][0] in words.ELSE):
            return (step, *self.steps(left, in_fallback=in_fallback))

        del self.clauses[0]
        clause = self.clauses[0] if self.clauses else []
        go_on = "".join(clause) in words.GO_ON
        if go_on or "".join(clause) in words.STOP:
            del self.clauses[0]
            fallback: Assignment = ()
        # An attack's own dice are still in hand if its target fell before their turn came.
        elif not (fallback := self.steps(hand if step.verb is Verb.ATTACK else left, in_fallback=True)):
            raise UnreadableError(message('after "else", say what to do instead, or "stop", or "go on"'))
        rest = self.steps(left, in_fallback=in_fallback)
        return (step._replace(fallback=rest if go_on else fallback), *rest)

    def _faces(self, clause: list[str]) -> list[int]:
        """Take the dice from the front of a clause, or from after "with" at its end."""
        text, faces = " ".join(clause), []
        if not _is_number(clause[0]):
            places = [place for place, word in enumerate(clause[:-1]) if word in words.WITH]
            if start := next((place for place in places if _is_number(clause[place + 1])), 0):
                end = start + 1
                while end < len(clause) and (_is_number(clause[end]) or clause[end] in words.AND):
                    end += 1
                clause[:] = clause[start + 1 : end] + clause[:start] + clause[end:]
        while clause and (_is_number(clause[0]) or clause[0] in words.AND):
            faces += [int(word)] if _is_number(word := clause.pop(0)) else []
        if not faces:
            raise UnreadableError(
                message('"{text}" names no die: begin each step with the faces that it spends', text=text)
            )
        if not clause:
            raise UnreadableError(message('say what "{text}" is spent on', text=text))
        return faces

    def _die(self, face: int, left: dict[int, int]) -> int:
        for place, shown in left.items():
            if shown == face:
                del left[place]
                return place
        hand = unspent(self.ctx).values()
        if face in hand:
            raise UnreadableError(message("the {face} is spent twice, and each die has one use", face=face))
        raise UnreadableError(
            message("there is no {face} among the dice, which are {faces:, }", face=face, faces=hand)
        )

    def _openings(self) -> dict[str, Use]:
        """Return each way to begin a step: a skill, a weapon, a spell or a verb."""
        shot = next((weapon.name for weapon in self.sheet.weapons if weapon.range), None)
        verbs = {verb.value: Use(verb) for verb in words.VERBS} | {
            "shoot": Use(Verb.ATTACK, what=shot) if shot else Use(Verb.TASK, what="straight_shot"),
            "withdraw": Use(Verb.WALK, what="back"),
        }
        # A verb of another language gives way to a skill or a weapon: "lance" is French for both "casts" and "spear".
        openings = {name: use for verb, use in verbs.items() for name in spellings(spoken(verb))[1:]}
        wielded = {weapon.skill: weapon.name for weapon in reversed(self.sheet.weapons)}
        for name, skill in (skills_by_spelling() | {each: each for each in self.sheet.added_skills}).items():
            other = Use(Verb.ATTACK, what=wielded[skill]) if skill in wielded else Use(Verb.TASK, what=skill)
            openings[name] = verbs.get(skill, other)
        for verb, means in ((Verb.ATTACK, self.sheet.weapons), (Verb.CAST, self.sheet.spells)):
            openings |= {name: Use(verb, what=what) for name, what in _by_spelling(means).items()}
        openings |= {"shoot": verbs["shoot"]} | dict.fromkeys(words.WITHDRAW, verbs["withdraw"])
        return openings | {name: Use(verb) for verb, names in words.VERBS.items() for name in names}

    def _use(self, clause: list[str]) -> Use:
        """Read what a step's dice are spent on. After its first word, the rest may come in any order."""
        openings, concentrate = self._openings(), _takes(clause, words.CONCENTRATE)
        while (use := _take(clause, openings)) is None:
            if not _takes(clause, words.FILLERS):
                word = " ".join(clause[:1])
                raise RefusedError(
                    message('No skill or action is called "{word}".', word=word) + self._hint(word, openings)
                )
        if use.verb is Verb.TASK and use.what in ("strike", "straight_shot"):
            raise UnreadableError(message("no weapon on the sheet uses {skill}", skill=title(use.what)))

        use, targets = use._replace(concentrate=concentrate), []
        while clause:
            if detailed := self._detail(use, clause):
                use = detailed
            elif use.verb in AIMED and (target := self._target(use, clause)) is not None:
                targets.append(target)
            elif not _takes(clause, words.FILLERS):
                raise self._unknown(use, clause)
        return self._aimed(use, list(dict.fromkeys(targets)))

    def _hint(self, word: str, openings: Iterable[str]) -> str:
        arms = [each.label for each in self.sheet.weapons] + [each.label for each in self.sheet.spells]
        verbs = [spoken(verb) for verb in words.VERBS]
        return did_you_mean(word, openings) or " " + message(
            "Choose from: {names:, }, or a skill.", names=verbs + arms
        )

    def _things(self, use: Use) -> dict[str, str]:
        """Return what a use can be done with."""
        if use.verb in MOVES:
            return dict.fromkeys(words.BACK, "back")
        if use.verb is Verb.CAST:
            return _by_spelling(self.sheet.spells)
        return _by_spelling(self.sheet.weapons if use.verb in (Verb.ATTACK, Verb.POISON) else ())

    def _detail(self, use: Use, clause: list[str]) -> Use | None:
        if what := _take(clause, self._things(use)):
            return use._replace(what=what)
        if _takes(clause, words.CONCENTRATE):
            return use._replace(concentrate=True)
        if use.verb is Verb.DRINK and _takes(clause, words.POTION):
            return use
        if use.verb is Verb.CAST and _takes(clause, words.WILLING):
            return use._replace(willing=True)
        if use.verb is Verb.TASK and clause[1:] and clause[0] in words.NEEDS and _is_number(clause[1]):
            needs, clause[:] = int(clause[1]), clause[2:]
            return use._replace(needs=needs)
        for length in (1, 2) if use.verb in MOVES else ():
            if metres := distance_in(" ".join(clause[:length])):
                del clause[:length]
                return use._replace(metres=metres)
        return None

    def _target(self, use: Use, clause: list[str]) -> Combatant | None:
        if use.verb is Verb.CAST:
            own = dict.fromkeys(words.SELF, self.ctx.actor) | dict.fromkeys(words.OBJECT, NOBODY)
            if (meant := _take(clause, own)) is not None:
                return meant
        for length in range(min(len(clause), MAX_PHRASE), 0, -1):
            phrase = clause[:length]
            if _is_filler(clause[length - 1 :]) or any(map(_is_number, phrase[:-1])):
                continue  # "a" is not Aldric, and "orc 1 2" is not Orc 12.
            with suppress(AffrayError):
                who = self.ctx.named(" ".join(phrase))
                del clause[:length]
                return who
        return None

    def _unknown(self, use: Use, clause: list[str]) -> RefusedError:
        hint = did_you_mean(clause[0], [*self._things(use), KEYWORDS["concentrate"]])
        if use.verb in AIMED and not hint and not _is_number(clause[0]):
            try:
                self.ctx.named(" ".join(clause[: 1 + any(map(_is_number, clause[1:2]))]))
            except AffrayError as error:
                return RefusedError(str(error))
        word = KEYWORDS.get(use.what) or message(use.what) if use.what else spoken(use.verb)
        cause = message('"{text}" means nothing after "{word}".', text=" ".join(clause), word=word)
        return RefusedError(cause + (hint or " " + message("Steps are parted by commas.")))

    def _aimed(self, use: Use, targets: list[Combatant]) -> Use:
        """Fill in the target, the weapon or the spell that a step leaves to be understood."""
        ctx, me = self.ctx, self.ctx.actor
        if len(targets) > 1 and use.verb is not Verb.CAST:
            raise UnreadableError(
                message('give each target of "{word}" a step of its own', word=spoken(use.verb))
            )
        if me in targets and use.verb is not Verb.CAST:
            raise UnreadableError(
                message('the target of "{word}" must be somebody else', word=spoken(use.verb))
            )
        if use.verb is Verb.CAST and not use.what:
            if len(self.sheet.spells) != 1:
                raise UnreadableError(which_spell(self.sheet))
            use = use._replace(what=self.sheet.spells[0].name)
        if use.what == "back" and use.verb in MOVES:
            if targets:
                raise UnreadableError(message("a move goes back or towards somebody, and not both"))
            return use._replace(what="")

        if not targets and use.verb in AIMED:
            friendly = use.verb is Verb.CAST and not self.sheet.spell[use.what].harmful
            targets = [me if friendly else self._understood(use)]
        target = targets[0] if targets else NOBODY
        if target and target.side is not me.side:
            self.foe = target
        if use.verb in (Verb.ATTACK, Verb.POISON) and not use.what:
            use = use._replace(what=weapon_against(ctx, target))
        return use._replace(target=target, others=tuple(filter(None, targets[1:])))

    def _understood(self, use: Use) -> Combatant:
        """Return the foe who is meant when none is named."""
        ctx, me = self.ctx, self.ctx.actor
        for foe in (self.foe, ctx.get(me, VICTIM), ctx.get(me, ENGAGES)):
            if ctx.standing(foe):
                return foe
        struggling = use.verb is Verb.WRESTLE and ctx.has(me, GRAPPLED)
        if ctx.foes().at_least(2) and use.verb not in MOVES and not struggling:
            raise UnreadableError(
                message(
                    "say whom to cast at" if use.verb is Verb.CAST else "say whom to {verb}",
                    verb=spoken(use.verb),
                )
            )
        return ctx.foes().nearest(me)
