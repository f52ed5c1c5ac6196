import pytest
from toys import brawl

from affray.table.commands.completion import completions
from affray.testing import tiny_fight


@pytest.mark.parametrize(
    ("typed", "offers"),
    [
        ("mai", ["Maître Éloi"]),
        ("un", ["unmark", "undo"]),
        ("now Maître É", ["now Maître Éloi"]),
        ("eloi ", [f"eloi {action}" for action in ("attack", "cut", "bomb", "pass", "tactic")]),
        ("eloi attack o", ["eloi attack Orc 1"]),
        ("eloi attack Orc 1 le", ["eloi attack Orc 1 left hook"]),
        ("mark orc1 d", ["mark orc1 dazed"]),
        ("rolls us r", ["rolls us real"]),
    ],
)
def test_only_names_and_legal_actions_are_offered(typed, offers):
    fight = tiny_fight([brawl], {"name": "Maître Éloi"}, {"name": "Orc", "count": 2}, distance=30)
    fight.do("hurt orc2 99")
    found = completions(fight.look(), typed)
    assert [typed[: len(typed) - length] + word for word, _, length in found] == offers


def test_help_explains_what_can_be_done_now_and_only_names_the_rest():
    fight = tiny_fight([brawl], {}, {}, distance=30)
    *explained, rest = str(fight.do("help Ann")).splitlines()
    assert [line.split()[0] for line in explained] == ["attack", "cut", "bomb", "pass", "tactic"]
    other = rest.removeprefix("Not for Ann just now: ").split(".")[0].split(",")[0]
    assert str(fight.do(f"help Ann {other}")).startswith(other)
