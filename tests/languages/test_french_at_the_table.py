"""Lines that a French table types without a thought, in each game, and the French that it is answered in."""

import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from affray import AffrayError, Fight, in_language, listed, translated
from affray.table.files.encounters import encounter_of
from affray.table.files.text import parsed_toml, read_tables, with_keys_quoted
from affray.table.files.writing import as_toml

TOWER = """
règles = ["adnd"]
désactiver = ["adnd.surprise"]
distance = 12
combattant = [
  { nom = "Aëlis", camp = "héros", genre = "f", classe = "guerrière", niveau = 5, pv = 38, armes = ["épée longue", "arc long"] },
  { nom = "Hugues", camp = "héros", classe = "clerc", niveau = 5, pv = 30, sorts = ["soins mineurs", "bénédiction"], objets = ["potion de soins", "2 fioles d'huile"] },
  { nom = "Ysolde", camp = "héros", genre = "f", classe = "mage/voleur", niveau = 5, pv = 18, sorts = ["sommeil"] },
  { nom = "Gauvain", camp = "héros", classe = "paladin", niveau = 3, pv = 20 },
  { nom = "Rat géant", camp = "ennemis", nombre = 4 },
  { nom = "Goule", camp = "ennemis" },
]
"""  # noqa: E501
AIRLOCK = """
règles = ["polaris"]
distance = 10
combattant = [
  { nom = "Ysé", camp = "équipage", modèle = "Pirate", armes = ["pistolet lourd", "hache"] },
  { nom = "Pirate", camp = "pirates", nombre = 2 },
]
"""
FORD = """
règles = ["d20pool"]
[[combattant]]
nom = "Morgane"
camp = "héros"
pv = 18
pm = 6
compétences = { magie = 13 }
sorts = [{ nom = "trait de feu", dégâts = "2d6" }, { nom = "baume", soin = "1d8" }]
[[combattant]]
nom = "Brigand"
camp = "brigands"
pv = 16
"""
FIELD = """
règles = ["battledawn"]
combattant = [
  { nom = "Hilda", camp = "Throal", genre = "f", modèle = "Pillard troll", rangs = { "armes de mêlée" = 7 } },
  { nom = "Piquiers", camp = "Throal", modèle = "Pillard troll", battledawn = { unité = 40 } },
  { nom = "Écorcheurs", camp = "horde", modèle = "Pillard troll", battledawn = { unité = 30 } },
]
"""
GAMES = {"adnd": TOWER, "polaris": AIRLOCK, "d20pool": FORD, "battledawn": FIELD}


def begun(game="adnd"):
    return Fight.start(encounter_of(read_tables(GAMES.get(game, game), "essai"), "essai"), seed=3)


def aloud(text):
    with in_language("fr"):
        return translated(text).replace("\xa0", " ")


def told(fight, line):
    with in_language("fr"):
        return str(fight.do(line)).replace("\xa0", " ")


def refusal(action, *arguments):
    with pytest.raises(AffrayError) as caught:
        action(*arguments)
    return aloud(str(caught.value))


@pytest.mark.parametrize(
    ("game", "typed", "meant"),
    [
        ("adnd", "Hugues soigne Aëlis", "Hugues cast cure light wounds on Aëlis"),
        ("adnd", "Hugues heals Aëlis", "Hugues cast cure light wounds on Aëlis"),
        ("adnd", "Hugues soigne Aëlis avec sa potion", "Hugues use potion of healing on Aëlis"),
        ("adnd", "Gauvain soigne Aëlis", "Gauvain lay hands on Aëlis"),
        ("adnd", "Hugues bénit le groupe", "Hugues cast bless on héros"),
        ("adnd", "Ysolde endort les rats géants", "Ysolde cast sleep on rat"),
        ("adnd", "Aëlis attend", "Aëlis pass"),
        ("adnd", "Aëlis va au contact de la goule", "Aëlis close goule"),
        ("adnd", "Aëlis tire une flèche sur le deuxième rat géant", "Aëlis shoot rat géant 2"),
        ("adnd", "Aëlis attaque le rat géant n°3", "Aëlis attack rat géant 3"),
        ("adnd", "Hugues lance une fiole d'huile sur la goule", "Hugues shoot oil at goule"),
        ("adnd", "tour suivant", "next"),
        ("adnd", "on continue", "next"),
        ("adnd", "prochain round", "next round"),
        ("adnd", "Aëlis perd 3 pv", "hurt Aëlis 3"),
        ("adnd", "Aëlis, Hugues et Ysolde prennent 1d6 dégâts de feu", "hurt Aëlis, Hugues, Ysolde 1d6 fire"),
        ("adnd", "Aëlis regagne 2 points de vie", "heal Aëlis 2"),
        ("adnd", "Aëlis est aveuglée pendant 2 rounds", "mark Aëlis blinded for 2 rounds"),
        ("polaris", "Ysé charge pirate1", "Ysé attack pirate1 charge"),
        ("polaris", "Ysé vise pirate1", "Ysé shoot pirate1 aim 1"),
        ("polaris", "Ysé vise pirate1 visée 2", "Ysé shoot pirate1 aim 2"),
        ("polaris", "Ysé vise la tête de pirate1", "Ysé shoot pirate1 head"),
        ("polaris", "Ysé court vers pirate1", "Ysé move pirate1 fast"),
        ("polaris", "Ysé s'enfuit", "Ysé withdraw maximum"),
        ("polaris", "Ysé esquive", "Ysé defend"),
        ("polaris", "Ysé s'accroupit", "Ysé defend crouch"),
        ("polaris", "Ysé attend", "Ysé pass"),
        ("d20pool", "Morgane soigne Morgane", "Morgane cast baume on Morgane"),
        ("d20pool", "Morgane s'enfuit", "Morgane withdraw"),
        ("battledawn", "Hilda attend", "Hilda stand ready"),
        ("battledawn", "Hilda s'enfuit", "Hilda flee"),
    ],
)
def test_a_line_as_it_is_said_does_what_is_meant(game, typed, meant):
    one, other = begun(game), begun(game)
    assert str(one.do(typed)) == str(other.do(meant))
    assert one.status() == other.status()


def test_healing_goes_on_to_the_potion_once_the_spell_is_spent():
    fight = begun()
    fight.do("maintenant Hugues soigne Aëlis")
    assert "va utiliser la potion de soins sur Aëlis" in told(fight, "Hugues soigne Aëlis")


@pytest.mark.parametrize(
    ("game", "line", "answer"),
    [
        (
            "adnd",
            "Aëlis boit une potion",
            "Aëlis ne peut pas boire : il n'y a aucune potion dans ses affaires.",
        ),
        ("adnd", "Aëlis lance boule de feu", "Aëlis ne peut pas lancer : "),
        ("adnd", "Aëlis soigne Hugues", "Aëlis ne peut pas soigner : il ne reste ni sort, ni pouvoir"),
        ("adnd", "Aëlis ataquent goule", "Vouliez-vous dire « attaque » ?"),
        ("adnd", "Aëlis se cachent", "Aëlis ne peut pas se cacher"),
        ("adnd", "Aëlis prend son temps", "Aëlis n'a pas d'action « prend son ». Au choix : "),
        ("polaris", "Ysé se met à danser", "Ysé n'a pas d'action « se met »."),
        ("adnd", "Aëlis est fatiguée", "Les règles ne connaissent pas l'état « fatiguée »."),
        ("battledawn", "Les piquiers chargent les écorcheurs", "Les Piquiers ne peuvent pas charger"),
    ],
)
def test_a_refusal_gives_the_real_cause(game, line, answer):
    assert answer in refusal(begun(game).do, line)


def test_a_womans_class_and_stance_are_feminine():
    summaries = [aloud(who["summary"]).partition(",")[0] for who in begun().status()["combatants"][:3]]
    assert summaries == ["guerrière 5", "clerc 5", "magicienne 5/voleuse 5"]
    assert "les Écorcheurs (défensive)" in told(begun("battledawn"), "Hilda attaque les écorcheurs défensif")


def test_the_status_agrees_by_itself_and_keeps_its_identifiers():
    fight = begun()
    fight.do("Aëlis est aveuglée")
    (condition,) = fight.status()["combatants"][0]["conditions"]
    assert (condition, aloud(condition)) == ("blinded", "aveuglée")
    fight.do("Aëlis n'est plus aveuglée")
    assert fight.status()["combatants"][0]["conditions"] == []


@pytest.mark.parametrize(
    ("name", "several"),
    [
        ("Hobgobelin", "Hobgobelins"),
        ("Rat géant", "Rats géants"),
        ("Cheval de guerre", "Chevaux de guerre"),
        ("Homme-lézard", "Hommes-lézards"),
        ("Homme d'armes", "Hommes d'armes"),
        ("Demi-orque", "Demi-orques"),
        ("Chacal", "Chacals"),
        ("Taureau", "Taureaux"),
        ("Ours", "Ours"),
    ],
)
def test_numbered_copies_are_sorted_and_plural(name, several):
    names = listed([f"{name} 3", "Anne", f"{name} 1", f"{name} 2"])
    assert (names, aloud(names)) == (f"{name} 1 to 3 and Anne", f"Les {several} 1 à 3 et Anne")


def test_a_blessing_says_why_it_misses_somebody():
    fight = begun()
    for line in ("régler Gauvain position -40", "maintenant Aëlis charge goule", "régler Aëlis position 0"):
        fight.do(line)
    fight.do("régler goule position 0")
    story = told(fight, "maintenant Hugues bénit")
    assert "Gauvain est trop loin pour en profiter." in story
    assert "Aëlis ne subit aucun effet : cela ne vaut que pour qui n'est pas encore en mêlée." in story


def test_a_monsters_power_is_a_sentence_in_metres(affray):
    said = affray("--lang", "fr", "bestiary", "goule") + affray("--lang", "fr", "bestiary", "dragon rouge")
    assert (
        "l'adversaire est paralysé pendant 3d4 tours, sauf jet de protection réussi contre la paralysie"
        in said
    )
    assert "à moins de 18 m" in said
    assert "pieds" not in said


def test_polaris_lists_an_option_once_and_has_one_word_for_the_round():
    fight = begun("polaris")
    listing = told(fight, "aide Ysé")
    assert listing.count("jambe gauche") == listing.count("se redresser") == 1
    assert "Saisir : saisir" not in listing
    assert "jambe gauche" in told(fight, "aide Ysé tire")
    assert "Tour" not in listing + told(fight, "auto")


def test_what_follows_the_last_turn_is_headed_as_the_end_of_the_round():
    fight = begun()
    fight.do("blesser Ysolde 19")
    fight.do("tous passent")
    fight.do("Aëlis tire sur la goule")
    assert " Fin du round\n  Ysolde saigne." in told(fight, "round suivant")


@pytest.mark.parametrize(
    ("game", "old", "new", "answer"),
    [
        ("adnd", "niveau = 3", "niveau = 300", "« Gauvain » : niveau "),
        (
            "adnd",
            "nombre = 4",
            'rang = "milieu"',
            "rang : « milieu » n'est pas permis. Au choix : avant, arrière.",
        ),
        ("adnd", "pv = 20", "caractéristiques = { sag = 40 }", "caractéristiques.sag : "),
        ("d20pool", "pv = 16", "pv = -1", "« Brigand » : pv : "),
        ("battledawn", "= 7 }", '= "sept" }', "rangs.mêlée : "),
        ("adnd", '"clerc"', "clerc", "valeur illisible ; un texte s'écrit entre guillemets droits"),
        ("adnd", "distance = 12", "distance = 12\ndistance = 3", "cette clé est donnée deux fois (ligne 5"),
    ],
)
def test_a_fault_in_a_file_is_told_in_its_own_words(game, old, new, answer):
    assert answer in refusal(begun, GAMES[game].replace(old, new))


def test_an_accent_in_a_key_needs_no_quotes():
    text = '[options.épée]\ndégâts = "é = 1" # é = "\nl = [\n"a", "é"]\nt = {côté.é = """\né = 2"""}'
    sword = {"dégâts": "é = 1", "l": ["a", "é"], "t": {"côté": {"é": "é = 2"}}}
    assert parsed_toml(text) == {"options": {"épée": sword}}


@pytest.mark.parametrize(
    ("game", "keys", "shown"),
    [
        ("polaris", 'modèle = "Pirate", compétences = { "combat armé" = 17 }', "combat armé 17"),
        ("polaris", 'modèle = "Pirate", attributs = { perception = 20, adaptation = 20 }', "Réaction 20"),
        ("d20pool", 'modèle = "Bandit", compétences = { frappe = 17 }', "Esquive 7, Frappe 17"),
    ],
)
def test_a_french_key_within_a_table_goes_over_the_bestiarys(game, keys, shown):
    both = f'{{ nom = "A", camp = "a", {keys} }}, {{ nom = "B", camp = "b", {keys} }}'
    fight = begun(f'règles = ["{game}"]\ncombattant = [{both}]')
    assert shown in aloud(fight.status()["combatants"][0]["summary"])


@given(st.dictionaries(*[st.text("é=.]#'\"\\\n a", max_size=8)] * 2, max_size=4))
def test_quoting_keys_changes_no_valid_file(table):
    text = as_toml([table])
    assert tomllib.loads(with_keys_quoted(text)) == tomllib.loads(text)
