from collections import Counter
from itertools import product

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d

from affray.dice.expression import evaluate
from affray.dice.notation import DiceError, parse
from affray.dice.odds import dice_odds
from affray.dice.typed import TypedDice


def exploding(sides):
    return d(sides).explode(depth=20)


def exploding_pool(number, sides):
    return d(sides).explode_to_pool(number, depth=22)


@pytest.mark.parametrize(
    ("text", "theirs"),
    [
        ("100d6", lambda: 100 @ d(6)),
        ("30d20", lambda: 30 @ d(20)),
        ("50d20kh10", lambda: d(20).highest(50, 10)),
        ("d20!+d10!+d8!", lambda: exploding(20) + exploding(10) + exploding(8)),
        ("3d6!-2d4", lambda: 3 @ exploding(6) - 2 @ d(4)),
        ("6d8kl2*d4", lambda: d(8).lowest(6, 2) * d(4)),
        ("7d6dl2/2", lambda: d(6).highest(7, 5) // 2),
        ("9d6ro1", lambda: 9 @ d(6).reroll([1], depth=1)),
        ("4d6rr<=2kh3", lambda: d(6).reroll([1, 2], depth="inf").highest(4, 3)),
        ("2d6ro1!", lambda: 2 @ d(6).reroll([1], depth=1).explode(depth=22)),
        ("5d20cs<=12", lambda: 5 @ (d(20) <= 12)),
        ("3d10!cs>=8", lambda: exploding_pool(3, 10).keep_outcomes([8, 9, 10]).size()),
        ("3d6!kh2", lambda: exploding_pool(3, 6).highest(2).sum()),
        ("2d6!kl3", lambda: exploding_pool(2, 6).lowest(3).sum()),
        ("d6*1000+d6", lambda: d(6) * 1000 + d(6)),
        ("7", lambda: icepool.Die([7])),
    ],
)
def test_odds_agree_with_icepool(text, theirs):
    ours, die = dice_odds(text), theirs()
    expected = {int(total): ways / die.denominator() for total, ways in die.items()}
    assert (
        max(
            abs(ours.distribution.get(total, 0) - expected.get(total, 0))
            for total in {*expected, *ours.distribution}
        )
        < 1e-9
    )
    assert ours.mean == pytest.approx(float(die.mean()), abs=1e-9)


@given(
    st.integers(1, 4),
    st.integers(1, 5),
    st.sampled_from(["", "kh1", "kl1", "dh1", "dl1", "cs>=2", "kh1cs<=2"]),
)
def test_odds_are_those_of_rolling_every_face(number, sides, suffix):
    text = f"{number}d{sides}{suffix}"
    throws = product(range(1, sides + 1), repeat=number)
    counts = Counter(evaluate(parse(text), TypedDice(faces).face, []) for faces in throws)
    assert dice_odds(text).distribution == pytest.approx(
        {total: ways / sides**number for total, ways in counts.items()}
    )


def test_explosions_state_what_they_leave_out():
    odds = dice_odds("10d4!+d2!")
    assert 1 - sum(odds.distribution.values()) <= odds.lost + 1e-14 < 1e-9
    assert odds.explosions > 30


def test_at_least():
    assert dice_odds("2d6").at_least()[10] == pytest.approx(6 / 36)


@pytest.mark.parametrize("text", ["10000d1000000", "5000d100kh2500", "d100000*d100000", "10000d2!dl5"])
def test_costly_odds_are_refused(text):
    with pytest.raises(DiceError, match="too costly"):
        dice_odds(text)
