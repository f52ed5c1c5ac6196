"""Read dice notation. Every spelling that cannot be misread is accepted, and the rest are refused."""

import re
from functools import lru_cache
from typing import NoReturn

from affray.dice.expression import Operation, Pool, Term, bounds
from affray.dice.ranges import without_range
from affray.errors import AffrayError

MAX_DICE = 10_000
MAX_SIDES = 1_000_000
MAX_LENGTH = 1_000
MAX_NESTING = 30
MAX_TOTAL = 10**15

_PASTED = str.maketrans("×−–÷≤≥", "*--/≤≥")
_TOKEN = re.compile(r"[0-9]+|kh|kl|dh|dl|ro|rr|cs|<=|>=|\S")
_REPEAT = re.compile(r"\s*([0-9]+)\s*#\s*(\(?[0-9]*[dD][0-9%].*)", re.DOTALL)
_COMPARISONS = {"=": "=", "<": "<", ">": ">", "<=": "<=", ">=": ">=", "≤": "<=", "≥": ">="}


class DiceError(AffrayError, ValueError):
    """Dice that cannot be read or rolled. As a `ValueError`, pydantic reports it with its place."""


@lru_cache(maxsize=4096)
def parse(text: str) -> Term:
    """Read an expression such as `4d6kh3 + 2`."""
    if len(text) > MAX_LENGTH:
        raise DiceError(f"Dice may be written in at most {MAX_LENGTH:,} characters.")
    if repeat := _REPEAT.fullmatch(text):
        raise DiceError(
            f'Cannot roll "{text}": "#" repeats a roll in some tools, and begins a comment here. '
            f"Roll {repeat[2]} by itself, {repeat[1]} times."
        )
    return _Parser(without_range(text)).expression()


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        code = text.partition("#")[0].translate(_PASTED).lower()
        self.tokens = [(token[0], token.start()) for token in _TOKEN.finditer(code)]
        self.tokens.append(("", len(code)))
        self.place = 0
        self.dice = 0.0

    @property
    def next(self) -> str:
        return self.tokens[self.place][0]

    def take(self, *wanted: str) -> str:
        token = self.next
        if token not in wanted:
            return ""
        self.place += 1
        return token

    def number(self) -> int | None:
        if not (self.next.isascii() and self.next.isdigit()):
            return None
        self.place += 1
        return int(self.tokens[self.place - 1][0])

    def refuse(self, cause: str) -> NoReturn:
        raise DiceError(f'Cannot roll "{self.text}": {cause}.')

    def expected(self, what: str) -> NoReturn:
        token, column = self.tokens[self.place]
        found = f'"{self.text[column:].strip()}" at column {column + 1}' if token else "nothing more"
        self.refuse(f"expected {what}, and found {found}")

    def expression(self) -> Term:
        term = self.sum(0)
        if self.next == "x":
            self.refuse('"x" multiplies in some tools and explodes in others; write * or !')
        if self.next:
            self.expected("+, -, *, / or the end")
        return term

    def sum(self, depth: int) -> Term:
        first, rest = self.product(depth), []
        while sign := self.take("+", "-"):
            rest.append((sign, self.product(depth)))
        return self.bounded(Operation(first, tuple(rest)) if rest else first)

    def product(self, depth: int) -> Term:
        first, rest = self.signed(depth), []
        while sign := self.take("*", "/"):
            operand = self.signed(depth)
            low, high = bounds(operand)
            if sign == "/" and low <= 0 <= high:
                self.refuse("it could divide by zero")
            rest.append((sign, operand))
            self.bounded(Operation(first, tuple(rest)))
        return Operation(first, tuple(rest)) if rest else first

    def bounded(self, term: Term) -> Term:
        if max(map(abs, bounds(term))) > MAX_TOTAL:
            self.refuse(f"its total could pass the limit of {MAX_TOTAL:,}")
        return term

    def signed(self, depth: int) -> Term:
        negative = False
        while sign := self.take("+", "-"):
            negative ^= sign == "-"
        term = self.atom(depth)
        return Operation(0, (("-", term),)) if negative else term

    def atom(self, depth: int) -> Term:
        if self.take("("):
            if depth >= MAX_NESTING:
                self.refuse(f"brackets may nest at most {MAX_NESTING} deep")
            term = self.sum(depth + 1)
            if not self.take(")"):
                self.expected("a closing bracket")
            return term
        number = self.number()
        if self.take("d"):
            return self.pool(1 if number is None else number)
        if number is None:
            self.expected("dice such as 2d6, or a number")
        return number

    def pool(self, number: int) -> Pool:
        sides = 100 if self.take("%") else self.number()
        if sides is None:
            self.expected("the number of sides")
        if not 1 <= sides <= MAX_SIDES:
            self.refuse(f"a die has from 1 to {MAX_SIDES:,} sides")
        pool = self.rerolled(Pool(number, sides))
        if self.take("!"):
            if self.next in _COMPARISONS or self.next == "!":
                self.refuse('dice explode on their highest face alone; write "!", then cs to count successes')
            pool = pool._replace(explodes=True)
        if select := self.take("kh", "kl", "dh", "dl"):
            selected = self.number()
            pool = pool._replace(select=select, selected=1 if selected is None else selected)
            if pool.selected > number and not pool.explodes:
                self.refuse(f"{select}{pool.selected} names more dice than the {number} thrown")
        if self.take("cs"):
            pool = pool._replace(success=self.successes(pool))
        self.refuse_leftovers(pool)
        self.count(pool)
        return pool

    def rerolled(self, pool: Pool) -> Pool:
        how = self.take("ro", "rr")
        if not how:
            return pool
        if sign := self.take("<", ">"):
            face = self.number() or 0
            strict = face - 1 if sign == "<" else face + 1
            self.refuse(
                f"{how}{sign}{face} takes in the {face} in some tools and not in others; "
                f"write {how}{sign}={face} or {how}{sign}={strict}"
            )
        faces = self.faces(pool.sides)
        if len(faces) == pool.sides:
            self.refuse("it rerolls every face")
        return pool._replace(reroll=faces, reroll_once=how == "ro")

    def successes(self, pool: Pool) -> range:
        """Read what follows cs. Roll20 writes a critical range so, and adds the dice up all the same."""
        sign = _COMPARISONS.get(self.next, "=")
        faces = self.faces(pool.sides)
        one_die, summed = pool.kept(pool.number)[0] == 1 and not pool.explodes, self.next in ("+", "-")
        if sign not in ("<", "<=") and (summed or (one_die and sign != ">=")):
            dice = f"{pool.number}d{pool.sides}{pool.select and f'{pool.select}{pool.selected}'}"
            self.refuse(
                f"cs marks a critical in some tools, and counts successes in others; write {dice} "
                f"for the total, or ({dice}cs>={faces.start}) in brackets to count"
            )
        return faces

    def faces(self, sides: int) -> range:
        sign = _COMPARISONS.get(self.take(*_COMPARISONS), "=")
        face = self.number()
        if face is None:
            self.expected("a face, or a comparison such as <=12")
        if sign == "=" and not 1 <= face <= sides:
            self.refuse(f"a d{sides} has no face {face}")
        low = {"=": face, ">=": face, ">": face + 1}.get(sign, 1)
        high = {"=": face, "<=": face, "<": face - 1}.get(sign, sides)
        return range(min(max(low, 1), sides + 1), min(high, sides) + 1)

    def refuse_leftovers(self, pool: Pool) -> None:
        """Offer both readings of the spellings on which other dice tools disagree."""
        token, dice = self.next, f"{pool.number}d{pool.sides}"
        after = "".join(text for text, _ in self.tokens[self.place + 1 : self.place + 3])
        face = re.match(r"[<>=]*[0-9]*", after)[0]  # type: ignore[index]
        if token == "r":
            face = face or "1"
            self.refuse(f"write {dice}ro{face} to reroll once, or {dice}rr{face} to reroll until clear")
        if token in _COMPARISONS:
            sign = _COMPARISONS[token]
            counts = f"{dice}cs{sign}{face} to count the dice that are {sign} {face}"
            if sign in ("<", ">"):
                counts += f" ({dice}cs{sign}={face} takes in the {face})"
            self.refuse(f"write {counts}, or roll {dice} and compare its total with {face}")
        if token in ("k", "d"):
            verb = "keep" if token == "k" else "drop"
            self.refuse(
                f"write {dice}{token}h{face} to {verb} the highest, or {dice}{token}l{face} the lowest"
            )
        if token in ("ro", "rr", "!", "kh", "kl", "dh", "dl", "cs"):
            self.refuse("write each at most once, in this order: reroll, explode, keep or drop, count")

    def count(self, pool: Pool) -> None:
        """Hold the dice, with the rerolls and explosions to be expected of them, to the limit."""
        clear = pool.sides if pool.reroll_once else pool.sides - len(pool.reroll)
        throws = pool.sides / clear
        if pool.explodes and (pool.reroll_once or pool.sides not in pool.reroll):
            if clear == 1:
                self.refuse("it would explode for ever")
            throws *= clear / (clear - 1)
        # Ordinary rerolls and explosions are free: 10000d6! is within the limit.
        self.dice += min(pool.number, MAX_DICE + 1) * max(1, throws / 10)
        if self.dice > MAX_DICE:
            self.refuse(f"the limit is {MAX_DICE:,} dice")
