"""Read dice notation. Every spelling that cannot be misread is accepted, and the rest are refused."""

import re
from functools import lru_cache
from typing import NoReturn

from affray.dice.expression import Operation, Pool, Term, bounds
from affray.dice.ranges import without_range
from affray.errors import AffrayError
from affray.messages import message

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
        raise DiceError(
            message("Dice may be written in at most {max_length:,} characters.", max_length=MAX_LENGTH)
        )
    if repeat := _REPEAT.fullmatch(text):
        number, dice = repeat.groups()
        raise DiceError(
            message(
                'Cannot roll "{text}": "#" repeats a roll in some tools, and begins a comment here. Roll '
                "{dice} by itself, {number} times.",
                text=text,
                dice=dice,
                number=number,
            )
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
        raise DiceError(message('Cannot roll "{text}": {cause}.', text=self.text, cause=cause))

    def expected(self, what: str) -> NoReturn:
        token, column = self.tokens[self.place]
        if not token:
            self.refuse(message("expected {what}, and found nothing more", what=what))
        found = self.text[column:].strip()
        self.refuse(
            message(
                'expected {what}, and found "{found}" at column {column}',
                what=what,
                found=found,
                column=column + 1,
            )
        )

    def expression(self) -> Term:
        term = self.sum(0)
        if self.next == "x":
            self.refuse(message('"x" multiplies in some tools and explodes in others; write * or !'))
        if self.next:
            self.expected(message("+, -, *, / or the end"))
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
                self.refuse(message("it could divide by zero"))
            rest.append((sign, operand))
            self.bounded(Operation(first, tuple(rest)))
        return Operation(first, tuple(rest)) if rest else first

    def bounded(self, term: Term) -> Term:
        if max(map(abs, bounds(term))) > MAX_TOTAL:
            self.refuse(message("its total could pass the limit of {max_total:,}", max_total=MAX_TOTAL))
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
                self.refuse(message("brackets may nest at most {max_nesting} deep", max_nesting=MAX_NESTING))
            term = self.sum(depth + 1)
            if not self.take(")"):
                self.expected(message("a closing bracket"))
            return term
        number = self.number()
        if self.take("d"):
            return self.pool(1 if number is None else number)
        if number is None:
            self.expected(message("dice such as 2d6, or a number"))
        return number

    def pool(self, number: int) -> Pool:
        sides = 100 if self.take("%") else self.number()
        if sides is None:
            self.expected(message("the number of sides"))
        if not 1 <= sides <= MAX_SIDES:
            self.refuse(message("a die has from 1 to {max_sides:,} sides", max_sides=MAX_SIDES))
        pool = self.rerolled(Pool(number, sides))
        if self.take("!"):
            if self.next in _COMPARISONS or self.next == "!":
                self.refuse(
                    message('dice explode on their highest face alone; write "!", then cs to count successes')
                )
            pool = pool._replace(explodes=True)
        if select := self.take("kh", "kl", "dh", "dl"):
            selected = self.number()
            pool = pool._replace(select=select, selected=1 if selected is None else selected)
            if pool.selected > number and not pool.explodes:
                self.refuse(
                    message(
                        "{typed} names more dice than the {number} thrown",
                        typed=f"{select}{pool.selected}",
                        number=number,
                    )
                )
        if self.take("cs"):
            pool = pool._replace(success=self.successes(pool))
        self.refuse_ambiguous(pool)
        self.check_size(pool)
        return pool

    def rerolled(self, pool: Pool) -> Pool:
        how = self.take("ro", "rr")
        if not how:
            return pool
        if sign := self.take("<", ">"):
            face = self.number() or 0
            strict = face - 1 if sign == "<" else face + 1
            self.refuse(
                message(
                    "{typed}{face} takes in the {face} in some tools and not in others; "
                    "write {typed}={face} or {typed}={strict}",
                    typed=how + sign,
                    face=face,
                    strict=strict,
                )
            )
        faces = self.faces(pool.sides)
        if len(faces) == pool.sides:
            self.refuse(message("it rerolls every face"))
        return pool._replace(reroll=faces, reroll_once=how == "ro")

    def successes(self, pool: Pool) -> range:
        """Read what follows cs. Roll20 writes a critical range so, and adds the dice up all the same."""
        sign = _COMPARISONS.get(self.next, "=")
        faces = self.faces(pool.sides)
        one_die, summed = pool.kept(pool.number)[0] == 1 and not pool.explodes, self.next in ("+", "-")
        if sign not in ("<", "<=") and (summed or (one_die and sign != ">=")):
            dice = f"{pool.number}d{pool.sides}{pool.select and f'{pool.select}{pool.selected}'}"
            counting = f"{dice}cs>={faces.start}"
            self.refuse(
                message(
                    "cs marks a critical in some tools, and counts successes in others; write {dice} for the "
                    "total, or ({counting}) in brackets to count",
                    dice=dice,
                    counting=counting,
                )
            )
        return faces

    def faces(self, sides: int) -> range:
        sign = _COMPARISONS.get(self.take(*_COMPARISONS), "=")
        face = self.number()
        if face is None:
            self.expected(message("a face, or a comparison such as <=12"))
        if sign == "=" and not 1 <= face <= sides:
            self.refuse(message("a {die} has no face {face}", die=f"d{sides}", face=face))
        low = {"=": face, ">=": face, ">": face + 1}.get(sign, 1)
        high = {"=": face, "<=": face, "<": face - 1}.get(sign, sides)
        return range(min(max(low, 1), sides + 1), min(high, sides) + 1)

    def refuse_ambiguous(self, pool: Pool) -> None:
        """Refuse a spelling on which other dice tools disagree, and offer both of its readings."""
        token, dice = self.next, f"{pool.number}d{pool.sides}"
        after = "".join(text for text, _ in self.tokens[self.place + 1 : self.place + 3])
        face = re.match(r"[<>=]*[0-9]*", after)[0]  # type: ignore[index]
        if token == "r":
            face = face or "1"
            once, always = f"{dice}ro{face}", f"{dice}rr{face}"
            self.refuse(
                message(
                    "write {once} to reroll once, or {always} to reroll until clear", once=once, always=always
                )
            )
        if token in _COMPARISONS:
            sign = _COMPARISONS[token]
            values = {"dice": dice, "sign": sign, "face": face, "counting": f"{dice}cs{sign}"}
            self.refuse(
                message(
                    "write {counting}{face} to count the dice that are {sign} {face} "
                    "({counting}={face} takes in the {face}), "
                    "or roll {dice} and compare its total with {face}",
                    **values,
                )
                if sign in ("<", ">")
                else message(
                    "write {counting}{face} to count the dice that are {sign} {face}, "
                    "or roll {dice} and compare its total with {face}",
                    **values,
                )
            )
        if token in ("k", "d"):
            values = {"high": f"{dice}{token}h{face}", "low": f"{dice}{token}l{face}"}
            self.refuse(
                message("write {high} to keep the highest, or {low} the lowest", **values)
                if token == "k"
                else message("write {high} to drop the highest, or {low} the lowest", **values)
            )
        if token in ("ro", "rr", "!", "kh", "kl", "dh", "dl", "cs"):
            self.refuse(
                message("write each at most once, in this order: reroll, explode, keep or drop, count")
            )

    def check_size(self, pool: Pool) -> None:
        """Refuse an expression that would throw too many dice, with its likely rerolls and explosions."""
        clear = pool.sides if pool.reroll_once else pool.sides - len(pool.reroll)
        throws = pool.sides / clear
        if pool.explodes and (pool.reroll_once or pool.sides not in pool.reroll):
            if clear == 1:
                self.refuse(message("it would explode for ever"))
            throws *= clear / (clear - 1)
        # Ordinary rerolls and explosions are free: 10000d6! is within the limit.
        self.dice += min(pool.number, MAX_DICE + 1) * max(1, throws / 10)
        if self.dice > MAX_DICE:
            self.refuse(message("the limit is {max_dice:,} dice", max_dice=MAX_DICE))
