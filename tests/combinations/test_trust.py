"""In every game, over random lines: no secret reaches the players, and a correction changes only what it must."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affray import AffrayError, Encounter, Fight, PluginError
from affray.store.seats import Claim
from affray.table.commands.lines import run
from affray.table.dice_source import DiceSource
from affray.table.files.plugins import installed
from affray.table.seats.commands import SeatAnswer, SeatDice, SeatError, SeatOrder, Seats
from affray.table.views.posts import standings, written
from affray.table.views.shared_screen import shared_screen
from affray.web.players.screen import screen_parts
from affray.web.players.seat import SeatChoices, seat_form, seat_page, seat_parts

PLUGINS = installed()
GAMES = {
    "adnd": ("adnd", ["adnd"]),
    "derenworld": ("adnd", ["adnd", "derenworld"]),
    "addon_initiative": ("adnd", ["adnd", "addon_initiative"]),
    "battledawn": ("battledawn", ["battledawn"]),
    "units": ("adnd", ["adnd", "battledawn"]),
    "d20pool": ("d20pool", ["d20pool"]),
    "polaris": ("polaris", ["polaris"]),
    "mixed": ("polaris", ["d20pool", "polaris"]),
}
EVERY_GAME = pytest.mark.parametrize("game", GAMES)
KNOWN_CONDITION = {"adnd": "blessed", "battledawn": "in darkness", "d20pool": "prone", "polaris": "confused"}
TOUGHER = {
    "adnd": {"stats": "AC 6; HD 1; hp 6; #AT 1; D 1-8", "hit_bonus": 1},
    "battledawn": {"ranks": {"melee": 1}, "attributes": {"dex": 11, "str": 11, "tou": 12}},
    "d20pool": {"hp": 21, "skills": {"strike": 10, "dodge": 8}},
    "polaris": {"skills": {"melee": 11}},
}

PLAYING = """
next | next | next round | next round | roll | roll | 3 | 5 | 17 | 2 2 | next = 3 | rolls us real | rolls us auto |
orders Ann person | Ann tactic | Ann attack orc1 | Bob attack orc2 | now Ann attack orc1 | now orc2 attack Bob |
now Bob attack orc2 = 15 | now Ann tactic | hurt orc1 2 | hurt orc1, orc2 1d4 | hurt Ann 3 save | yes | heal Ann 2 |
mark Bob wet for 1d4 rounds | force hit orc1 attack Ann | set orc2 down | remove orc1 | add Orc to them |
roll 1d12 | secretly next | secretly Bob attack orc1 | again
"""
ABOUT_THE_HIDDEN = """
now {hidden} attack Ann | now {hidden} tactic | Ann attack {hidden} | now Bob attack {hidden} | hurt {hidden} 2 |
Ann assign strike {hidden} | now Bob assign strike {hidden}, dodge | mark all wet | hurt them 1 | auto |
add {hidden} to {side} | hurt Ann, Bob 100 | hurt Orc 100
"""


def some(*texts, most=10):
    return st.lists(
        st.sampled_from([line.strip() for text in texts for line in text.split("|")]),
        min_size=3,
        max_size=most,
    )


def opened(game, soldier, seed, *others, foe=None, members=40):
    system, rules = GAMES[game]
    ours = soldier["d20pool" if game == "mixed" else system] | {"side": "us"}
    unit = {"battledawn": {"unit": members}} if game == "units" else {}
    orcs = soldier[system] | unit | {"name": "Orc", "side": "them", "count": 2} | (foe or {})
    combatants = [ours | {"name": "Ann"}, ours | {"name": "Bob"}, orcs, *others]
    return Fight.start(Encounter(rules=rules, combatant=combatants, max_rounds=4), seed=seed, plugins=PLUGINS)


def attempt(fight, line):
    try:
        fight.do(line)
    except PluginError:
        raise
    except AffrayError:
        pass


def sent_to_players(fight):
    news, status = fight.report(peek=True)
    page = screen_parts(shared_screen(fight.history))
    post = written([*news.told(), *news.told(rolls=False), *standings(status)], "markdown")
    return json.dumps([fight.status(players=True), fight.log(players=True).documents(), page, post], indent=0)


@EVERY_GAME
@settings(max_examples=12)
@given(some(PLAYING, ABOUT_THE_HIDDEN, ABOUT_THE_HIDDEN), st.integers(0, 99), st.booleans())
def test_a_hidden_foes_name_and_side_change_nothing_for_the_players(soldier, game, lines, seed, alone):
    secrets = [{"hidden": "Ghost", "side": "cult"}, {"hidden": "Phantom", "side": "coven"}]
    secrets = [secret if alone else secret | {"side": "them"} for secret in secrets]
    sheet = soldier[GAMES[game][0]] | {"hidden": True}
    fights = [
        opened(game, soldier, seed, sheet | {"name": it["hidden"], "side": it["side"]}) for it in secrets
    ]
    for line in lines:
        for fight, secret in zip(fights, secrets, strict=True):
            attempt(fight, line.format(**secret))
        assert sent_to_players(fights[0]) == sent_to_players(fights[1])


SEEN = ("amount", "metres", "fallen", "caught", "reached", "temporary", "segments", "round")


def visible_outcome(fight):
    """Return what anybody at the table sees happen: who does what to whom, and how the players' own dice fall."""
    events = [
        (
            [event[key] for key in ("kind", "round", "when", "involves")],
            {name: value for name, value in event["values"].items() if name in SEEN or str(value).isalpha()},
            [
                (roll["fallen"], roll["passed"])
                for roll in event["rolls"]
                if roll["who"] in ("Ann", "Bob", "us")
            ],
        )
        for event in fight.log().events
        if event["round"] or event["kind"] not in ("adnd.hit_points", "affray.marked")
    ]
    status = fight.status()
    looks = [
        (who["health"], who["position"], sorted({*who["conditions"]} - {*who["secret_conditions"]}))
        for who in status["combatants"]
    ]
    ours = [(who["gauges"], who["boxes"]) for who in status["combatants"][:2]]
    waiting = status["waiting_for"] and [status["waiting_for"][key] for key in ("who", "about", "dice")]
    return events, looks, ours, waiting, status["timeline"]


def same_while_the_outcome_is(fights, lines, do=attempt):
    for line in lines:
        for fight in fights:
            do(fight, line)
        if visible_outcome(fights[0]) != visible_outcome(fights[1]):
            return
        assert sent_to_players(fights[0]) == sent_to_players(fights[1])


@EVERY_GAME
@settings(max_examples=12)
@given(some(PLAYING), st.integers(0, 99))
def test_a_foes_exact_numbers_change_nothing_for_the_players(soldier, game, lines, seed):
    tougher = {"members": 39} if game == "units" else {"foe": TOUGHER[GAMES[game][0]]}
    same_while_the_outcome_is([opened(game, soldier, seed), opened(game, soldier, seed, **tougher)], lines)


class FoesRollHigher(DiceSource):
    def face(self, question, ctx):
        face = super().face(question, ctx)
        return face + (
            question.who.name.startswith("Orc") and question.sides > 8 and 1 < face < question.sides - 1
        )


@EVERY_GAME
@settings(max_examples=12)
@given(some("next round | now orc1 tactic | now orc2 attack Ann | now Ann attack orc1"), st.integers(0, 99))
def test_a_foes_dice_change_nothing_for_the_players(soldier, game, lines, seed):
    fights = [opened(game, soldier, seed) for _ in range(2)]

    def do(fight, line):
        with suppress(AffrayError):
            fight.act(
                line,
                lambda loaded: run(loaded, line),
                FoesRollHigher() if fight is fights[0] else DiceSource(),
            )

    same_while_the_outcome_is(fights, lines, do)


@EVERY_GAME
@settings(max_examples=12)
@given(some(PLAYING), st.integers(0, 99), st.sampled_from(["Ann", "orc1"]))
def test_a_secret_conditions_name_changes_nothing_for_the_players(soldier, game, lines, seed, bearer):
    fights = [opened(game, soldier, seed) for _ in range(2)]
    known = KNOWN_CONDITION["d20pool" if (game, bearer) == ("mixed", "Ann") else GAMES[game][0]]
    for fight, condition in zip(fights, (known, "doomed"), strict=True):
        fight.do(f"secretly mark {bearer} {condition} for 2 rounds")
    same_while_the_outcome_is(fights, lines)


SEATS_DO = (
    "Ann: go on | Ann: go on | Ann: go on | Bob: go on | Ann: Orc 2 | Bob: Orc 1 | Ann: Ghost | next | next"
)


def sent_to_a_seat(seats, name):
    """Return a seat's page, and its form for each action that the game has."""
    known, claims = seats.known(), [Claim("0" * 64, name, True)]
    page = seat_parts(seat_page(1, known, claims, "0" * 64), screen_parts(shared_screen(seats.fight.history)))
    first = seat_form(known, [name], SeatChoices())
    actions = re.findall(r'name="action" value="([^"]+)"', first)
    return [
        page,
        first,
        *(seat_form(known, [name], SeatChoices(actor=name, action=each, target="Orc 1")) for each in actions),
    ]


def from_a_seat(seats, name, what):
    """Answer what is asked, or else attack. Return what the seat is told of it."""
    asked = seats.known().asked([name]) if what == "go on" else None
    command = SeatOrder(actor=name, action="attack", target=what.replace("go on", ""))
    if asked and asked.wait["kind"] == "dice":
        command = SeatDice(roller=name, faces="3 2")
    elif asked and asked.wait["kind"] == "choice":
        command = SeatAnswer(choice=asked.wait["choices"][0])
    try:
        return seats.do([name], command, asked.token if asked else "")
    except SeatError as error:
        return str(error)


def twins(game, soldier, seed, secret):
    """Return two fights that differ in one secret."""
    system = GAMES[game][0]
    if secret == "hidden":
        ghost = soldier[system] | {"name": "Ghost", "side": "cult", "hidden": True}
        phantom = ghost | TOUGHER[system] | {"name": "Phantom", "side": "coven"}
        return [opened(game, soldier, seed, each) for each in (ghost, phantom)]
    if secret == "numbers":
        tougher = {"members": 39} if game == "units" else {"foe": TOUGHER[system]}
        return [opened(game, soldier, seed), opened(game, soldier, seed, **tougher)]
    fights = [opened(game, soldier, seed) for _ in range(2)]
    known = KNOWN_CONDITION["d20pool" if game == "mixed" else system]
    for line in (f"secretly mark Ann {known}", "note x", "hide orc2", "undo"):
        fights[0].do(line)
    fights[1].do("secretly mark Ann doomed")
    return fights


@EVERY_GAME
@pytest.mark.parametrize("examples", [2, pytest.param(40, marks=pytest.mark.browsers)])
@pytest.mark.parametrize("secret", ["hidden", "numbers", "lines"])
def test_no_secret_changes_what_a_seat_is_sent(soldier, game, secret, examples):
    @settings(max_examples=examples)
    @given(some(PLAYING, *[SEATS_DO] * 6, most=16), st.integers(0, 99))
    def check(lines, seed):
        both = [Seats(fight) for fight in twins(game, soldier, seed, secret)]
        for line in ["players us", "orders us person", "rolls us real", *lines]:
            name, by_a_seat, what = line.partition(": ")
            told = [
                from_a_seat(each, name, what) if by_a_seat else attempt(each.fight, line) for each in both
            ]
            if secret != "hidden" and visible_outcome(both[0].fight) != visible_outcome(both[1].fight):
                return
            if secret == "hidden" and sent_to_players(both[0].fight) != sent_to_players(both[1].fight):
                return  # The tougher one has done more harm.
            assert told[0] == told[1]
            assert sent_to_a_seat(both[0], "Ann") == sent_to_a_seat(both[1], "Ann")

    check()


@EVERY_GAME
@settings(max_examples=25)
@given(some(PLAYING, most=14), st.integers(0, 99), st.data())
def test_dropping_a_note_or_changing_a_line_to_itself_changes_nothing(soldier, game, lines, seed, data):
    fight = opened(game, soldier, seed)
    lines.insert(data.draw(st.integers(0, len(lines) // 2)), "note x")
    for line in ["rolls Ann real"] * (seed % 2) + lines:
        attempt(fight, line)
    if seed % 3 == 0:
        attempt(fight, "amend hit")
    before, told = fight.history.snapshot(), str(fight.log())
    links = [link for link in fight.history.story() if link.previous]
    link = data.draw(st.sampled_from(links))
    fight.do(f"change {link.number}: {link.command.line}")
    assert (fight.history.snapshot(), str(fight.log())) == (before, told)
    fight.do(f"drop {next(link.number for link in fight.history.story() if link.command.line == 'note x')}")
    assert fight.history.snapshot() == before


def test_a_units_strength_is_told_only_to_its_own_side(soldier):
    fight = opened(
        "units",
        soldier,
        0,
        soldier["adnd"] | {"name": "Levy", "side": "us", "battledawn": {"unit": 31}},
        members=37,
    )
    for line in ("now orc1 attack Levy", "now Levy attack orc2"):
        fight.do(line)
    told, heard = str(fight.do("why orc1")), str(fight.log(players=True))
    without_coordinates = re.sub(r'\b(x|y)=\\"\d+\\"', "", sent_to_players(fight))
    assert ("37 members attack" in told, "37" in without_coordinates) == (True, False)
    assert re.search(r"Levy attack Orc 2: \d+ fall", heard)


@pytest.mark.parametrize("typed", ["Ghost", "gho"])
def test_an_assignment_does_not_name_a_hidden_foe(soldier, typed):
    fight = opened(
        "d20pool", soldier, 0, soldier["d20pool"] | {"name": "Ghost", "side": "them", "hidden": True}
    )
    for line in ("orders Ann person", "next"):
        fight.do(line)
    face = re.search(r"Dice: (\d+)", fight.status()["waiting_for"]["about"])[1]
    assert f"strike {typed}" in str(fight.do(f"Ann assign {face} strike {typed}"))
    assert "gho" not in sent_to_players(fight).lower()
