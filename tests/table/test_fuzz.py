"""Whatever is typed gives a result or a clear error."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affray import AffrayError, Fight, PluginError, load
from affray.table.commands.completion import completions
from affray.table.commands.lines import LINES

VOCABULARY = r"""
Aldric Éloi orc orc3 orcs party all attack cast fireball sleep charge bind anyway to for at and as save half
hp ac level weapons name abilities.str position rank hit miss real person round rounds days hidden stats
: , = + - -1 +1 0 3 17 999999999999999999999 1d8 d% 1d1! 5d20cs<=12 { } [ ] " ' \ . ² ٣ é 🐉 nan 1979-05-27
"""
WORDS = [*LINES, *VOCABULARY.split()]
WORDY = st.lists(st.sampled_from(WORDS), min_size=1, max_size=7)
LINE = st.one_of(
    st.tuples(st.sampled_from([*LINES, "Aldric", "now Éloi", "set Aldric", "add 2"]), WORDY).map(
        lambda parts: " ".join([parts[0], *parts[1]])
    ),
    WORDY.map("".join),
    st.text(max_size=30),
)


@pytest.fixture(scope="module")
def fight(request):
    fight = Fight.start(load(request.config.rootpath / "examples" / "wrong_door.toml"), seed=0)
    for line in ("5", "Aldric attack orc3", "next", "6"):
        fight.do(line)
    return fight


@settings(max_examples=800)
@given(LINE)
def test_any_line(fight, line):
    head, before = fight.history.head, fight.history.snapshot()
    try:
        str(fight.do(line))
        fight.status(players=True)
    except AffrayError as error:
        assert not isinstance(error, PluginError)  # noqa: PT017
        assert fight.history.snapshot() is before
    fight.history._move(head, before)


@settings(max_examples=150)
@given(LINE)
def test_any_beginning_of_a_line(fight, line):
    assert all(0 <= length <= len(line) for _, _, length in completions(fight.look(), line))
