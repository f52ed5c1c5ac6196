"""French in the host: its lines, its keys, and its grammar."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from affray import AffrayError, Fight, in_language, message, translated
from affray.languages import system_language
from affray.messages import Message, as_plural, listed, proper_name
from affray.table.commands.completion import completions
from affray.table.files.encounters import encounter_of
from affray.table.files.text import read_tables

ENCOUNTER = """
nom = "Le gué"
"règles" = "adnd"
"désactiver" = ["adnd.surprise"]

[[combattant]]
nom = "Aëlis"
camp = "groupe"
genre = "féminin"
class = "fighter"
hp = 30
level = 3
rang = "Avant"
weapons = ["long sword", "dagger"]

[[combattant]]
nom = "Œuf"
camp = "groupe"
stats = "AC 5; HD 2; hp 12"

[[combattant]]
nom = "Orque"
camp = "pillards"
nombre = 4
cible = "hasard"
stats = "AC 6; HD 1; hp 7"
"""


def begun():
    return Fight.start(encounter_of(read_tables(ENCOUNTER, "gué"), "gué"), seed=3)


def in_french(template, **values):
    with in_language("fr"):
        return translated(Message("affray", template, values)).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("french", "english"),
    [
        ("maintenant Aëlis attaque l'orque 3 = 17 6", "now Aëlis attack orque3 = 17 6"),
        ("MAINTENANT aelis attaquer orque3 = 17 6", "now Aëlis attack orque3 = 17 6"),
        ("les orques attaquent oeuf ; round suivant", "orques attack Œuf ; next round"),
        ("forcer touche Aëlis frappe orque1 quand même", "force hit Aëlis attack orque1 anyway"),
        ("blesser orque 1 à 3 de 4 dégâts de feu", "hurt orque1-3 4 fire"),
        ("blesser orque1 et orque2 6 sauvegarde annule", "hurt orque1 and orque2 6 save negates"),
        ("blesser tout le monde 3 ; soigner Aëlis de 2", "hurt all 3 ; heal Aëlis 2"),
        ("marquer Aëlis en vol pendant deux rounds", "mark Aëlis aloft for two rounds"),
        (
            "marquer Aëlis verte jusqu’à la fin de son prochain tour",
            "mark Aëlis verte until end of next turn",
        ),
        ("marquer Aëlis verte jusqu'au prochain round", "mark Aëlis verte until next round"),
        ("marquer Aëlis verte pendant le reste du round", "mark Aëlis verte for the rest of the round"),
        ("marquer Aëlis en vol ; démarquer Aëlis en vol", "mark Aëlis aloft ; unmark Aëlis aloft"),
        ("régler Aëlis morte ; regler oeuf à terre", "set Aëlis dead ; set oeuf down"),
        (
            "régler Aëlis position à 12 ; régler oeuf rang arrière",
            "set Aëlis position 12 ; set oeuf rank rear",
        ),
        ("ajouter 2 Orque cachés aux pillards", "add 2 hidden Orque to pillards"),
        ("ajouter Bête à cornes au groupe: AC 3; HD 4", "add Bête à cornes to groupe: AC 3; HD 4"),
        ("camp orque2 au groupe ; retirer orque1", "side orque2 to groupe ; remove orque1"),
        ("secrètement blesser Aëlis 1 ; cacher orque4", "secretly hurt Aëlis 1 ; hide orque4"),
        (
            "ordres groupe joueur ; jets groupe réels ; suivant",
            "orders groupe person ; rolls groupe real ; next",
        ),
        (
            "blesser Aëlis 9 ; attendre une demi-heure ; repos 3 jours",
            "hurt Aëlis 9 ; wait 30 min ; rest 3 days",
        ),
        ("blesser orque1 3 ; changer orque1 en orque2", "hurt orque2 3"),
        ("blesser orque1 3 ; blesser orque2 1 ; annuler ; annuler ; rétablir", "hurt orque1 3"),
        ("maintenant Aëlis attaque orque3 = 17 2 ; corriger +1 aux dégâts", "now Aëlis attack orque3 = 17 3"),
        ("note a = 3 ; dire b = 4 ; auto prudemment", "note a = 3 ; tell b = 4 ; auto carefully"),
    ],
)
def test_a_french_line_does_what_its_english_does(french, english):
    def after(lines):
        fight = begun()
        for line in lines.split(" ; "):
            fight.do(line)
        return fight.status() | {"version": ""}

    assert after(french) == after(english)


def test_a_small_french_word_may_still_begin_a_name():
    fight = begun()
    fight.do("add Sam to pillards: AC 10; HD 1; hp 8")
    fight.do("now Aëlis attack sa with dagger = 19 2")
    assert fight["Sam"]["gauges"][0]["value"] == 6


def test_completion_offers_the_readers_language():
    with in_language("fr"):
        assert "pourquoi" in [word for word, *_ in completions(begun().load(), "pou")]
        assert "attaque" in [word for word, *_ in completions(begun().load(), "Aëlis at")]
    assert "attack" in [word for word, *_ in completions(begun().load(), "Aëlis at")]


def test_a_misspelt_french_word_is_offered_in_french():
    with pytest.raises(AffrayError, match='"suivant"'):
        begun().do("suivnat")
    with pytest.raises(AffrayError, match='"largeur"'):
        encounter_of({"règles": "adnd", "largure": 3}, "gué")


def test_a_sheets_gender_lasts_through_the_snapshot():
    with in_language("fr"):
        assert "Aëlis\xa0: aveuglée." in str(begun().do("marquer Aëlis aveuglé"))


TROLL, GHOUL = (
    proper_name("Troll", feminine=False, article="le"),
    proper_name("Goule", feminine=True, article="la"),
)
OGRE = proper_name("Ogre", feminine=False, article="le")


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        ("Aldric", "d'Aldric"),
        ("Éloi", "d'Éloi"),
        ("Hobgobelin 2", "de Hobgobelin 2"),
        ("Homme-lézard 2", "d'Homme-lézard 2"),
        ("Yves", "de Yves"),
        (TROLL, "du Troll"),
        (OGRE, "de l'Ogre"),
        (GHOUL, "de la Goule"),
        ("les Archers", "des Archers"),
        (proper_name("Ogre 2", feminine=False, article="le"), "d'Ogre 2"),
    ],
)
def test_a_name_joins_the_word_before_it(who, expected):
    assert in_french("Waiting for {who}'s order.", who=who) == f"On attend l'ordre {expected}."


def test_verbs_and_adjectives_agree():
    hits = "{actor} hits {target}."
    assert in_french(hits, actor=OGRE, target=GHOUL) == "L'Ogre touche la Goule."
    assert in_french(hits, actor="les Ogres", target="Anne") == "Les Ogres touchent Anne."
    assert in_french(hits, actor=as_plural("Archers"), target="Anne") == "Les Archers touchent Anne."
    hidden, fated = Message("affray", "hidden"), "{who}: {fate}."
    assert (
        in_french(fated, who=listed([GHOUL, "la Vouivre"]), fate=hidden)
        == "La Goule et la Vouivre : cachées."
    )
    assert in_french(fated, who=listed([GHOUL, "Bob"]), fate=hidden) == "La Goule et Bob : cachés."


def test_numbers_are_written_the_french_way():
    assert in_french("{fights:,} fights, by tactics", fights=12_000) == "12 000 combats, selon la tactique"
    assert in_french("{number:.1f} %", number=68.04) == "68,0 %"
    assert [in_french("{number:day|days}", number=each) for each in (0, 1, 2)] == [
        "0 jour",
        "1 jour",
        "2 jours",
    ]


@given(st.text(st.characters(exclude_categories=["Cs", "Cn"]), max_size=30))
def test_a_users_text_is_shown_as_written(text):
    with in_language("fr"):
        assert translated(Message("affray", "Note: {text}", {"text": text})) == f"Note\xa0: {text}"
        assert translated(text) == text


def test_a_text_with_no_catalogue_stays_english():
    with in_language("fr"):
        assert translated(message("{number:bell|bells} ring", number=3)) == "3 bells ring"


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "fr_FR", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB", "LANGUAGE": "de:fr:en"}, "fr"),
        ({"windows": "French_Belgium.1252"}, "fr"),
        ({"windows": "fr-FR"}, "fr"),
        ({"windows": "English_United States.1252"}, "en"),
    ],
)
def test_the_systems_language_is_taken_where_there_is_a_catalogue(monkeypatch, variables, expected):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    monkeypatch.setattr("locale.setlocale", lambda category: variables.get("windows", "C"))
    assert system_language() == expected
