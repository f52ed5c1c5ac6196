"""French as a game master says it: the lines that come naturally, and what is read out to the table."""

import pytest

from affray import AffrayError, Fight, in_language, translated
from affray.cli.screen import gauges_text, timeline
from affray.messages import Message, placed, proper_name
from affray.table.files.encounters import encounter_of
from affray.table.files.text import read_tables

ENCOUNTER = """
nom = "La crypte"
regles = ["adnd"]
desactiver = ["adnd.surprise"]

[[combattant]]
nom = "Aëlis"
camp = "voyageurs"
genre = "féminin"
classe = "clerc"
niveau = 5
pv = 30
armes = ["masse"]
sorts = ["soins mineurs"]

[[combattant]]
nom = "Goule"
camp = "monstres"
"""
OGRE = proper_name("Ogre", feminine=False, article="le")


def begun(*modules):
    tables = read_tables(ENCOUNTER, "crypte") | {"regles": ["adnd", *modules]}
    return Fight.start(encounter_of(tables, "crypte"), seed=3)


def aloud(text):
    with in_language("fr"):
        return translated(text).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("modules", "french", "english"),
    [
        ((), "Aëlis lance soins mineurs sur elle-même", "Aëlis cast cure light wounds on Aëlis"),
        ((), "Aëlis jette un sort de soins mineurs sur soi", "Aëlis cast cure light wounds on herself"),
        ((), "Aëlis ne fait rien", "Aëlis pass"),
        ((), "Aëlis passe son tour", "Aëlis pass"),
        ((), "Aëlis prend la fuite", "Aëlis flee"),
        ((), "les voyageurs s'enfuient", "Aëlis flee"),
        ((), "blesser Aëlis de 1 point de vie", "hurt Aëlis 1"),
        ((), "soigner Aëlis de 2 pv", "heal Aëlis 2"),
        ((), "soigner Aëlis de 1d4 + 1 points de vie", "heal Aëlis 1d4 + 1 hp"),
        (("derenworld",), "Aëlis se défend", "Aëlis parry"),
        (("addon_initiative",), "Aëlis se défend", "Aëlis parry"),
    ],
)
def test_a_natural_line_is_understood(modules, french, english):
    def after(line):
        fight = begun(*modules)
        fight.do("hurt Aëlis 9")
        return str(fight.do(line)), fight.status() | {"version": ""}

    assert after(french) == after(english)


def test_an_unknown_reflexive_verb_is_named_whole():
    with pytest.raises(AffrayError, match='has no action "se mouche"'):
        begun().do("Aëlis se mouche")


@pytest.mark.parametrize(("damage", "looks"), [(0, "indemne"), (5, "blessée"), (25, "grièvement blessée")])
def test_how_somebody_looks_agrees_with_them(damage, looks):
    fight = begun()
    fight.do(f"hurt Aëlis {damage}")
    assert aloud(gauges_text(fight["Aëlis"])) == f"{30 - damage}/30 pv, {looks}"


def test_a_post_says_that_she_is_hurt(affray, tmp_path):
    (file := tmp_path / "crypte.toml").write_text(ENCOUNTER, encoding="utf-8")
    affray("start", str(file), "--seed", "3")
    affray("do", "joueurs voyageurs")
    affray("do", "blesser Aëlis 5")
    assert "25/30 pv, blessée" in affray("report", "--lang", "fr")


def test_what_is_still_to_come_has_one_capital_and_french_spaces():
    texts = [placed("Aëlis", "fuir"), placed(OGRE, "fuir"), placed(OGRE, "passer")]
    entries = [{"round": 1, "when": "1", "text": text} for text in texts]
    entries.append({"round": 1, "when": "2", "text": texts[2]})
    with in_language("fr"):
        lines = timeline({"round": 1, "marks": [], "timeline": entries})
    assert [aloud(line.text) for line in lines[1:]] == [
        "1  Aëlis et l'Ogre : fuir ; l'Ogre : passer",
        "2  L'Ogre : passer",
    ]


@pytest.mark.parametrize(
    ("domain", "template", "values", "expected"),
    [
        ("affray", "{name} takes {amount}", {"name": "Maud", "amount": 13}, "Maud subit 13 points de dégâts"),
        (
            "affray_adnd",
            "{actor}'s {name} tells on {target}.",
            {"actor": OGRE, "name": "étreinte", "target": "Maud"},
            "Maud subit l'étreinte de l'Ogre.",
        ),
        (
            "affray_adnd",
            "Surprise! The first round is lost for {sides}.",
            {"sides": ("monstres",)},
            "Surprise ! Elle coûte le premier round au camp « monstres ».",
        ),
        (
            "affray_adnd",
            "Up to {number} can be affected.",
            {"number": 8},
            "Jusqu'à 8 créatures peuvent être affectées.",
        ),
    ],
)
def test_a_sentence_says_what_it_speaks_of(domain, template, values, expected):
    assert aloud(Message(domain, template, values)) == expected


def test_experience_is_counted_by_the_point_de_vie():
    fight = begun()
    fight.do("blesser goule 30")
    with in_language("fr"):
        assert "(PX 70+2/pv)" in str(fight.do("récompenser"))


def test_a_finished_fight_s_post_guesses_no_gender_and_gives_no_positions(affray, tmp_path):
    (file := tmp_path / "gué.toml").write_text(
        """
        rules = ["adnd"]
        distance = 30
        players = "voyageurs"
        combatant = [
            {name = "Morgane", side = "voyageurs", stats = "AC 5, HD 4, hp 20"},
            {name = "Brigand", side = "brigands", stats = "AC 5, HD 1, hp 4"},
        ]
        """,
        encoding="utf-8",
    )
    affray("start", str(file), "--seed", "3")
    affray("do", "blesser Morgane 2")
    affray("do", "régler Brigand à terre")
    post = affray("report", "--lang", "fr").replace("\xa0", " ")
    assert "Morgane (voyageurs) : 18/20 pv, a des blessures\n" in post
    assert "Brigand (brigands) : hors de combat" in post
