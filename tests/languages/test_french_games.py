"""French in the games: every text has it, and every name that is shown can be typed."""

from importlib.resources import files
from io import BytesIO, StringIO
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from affray import Fight, in_language, load, spellings, translated
from affray.cli.translating import compiled, fault_in
from affray.engine.model.encounter import Encounter
from affray.messages import Message, as_plural
from affray.table.files.plugins import installed
from affray.testing import tiny_fight
from affray_adnd import AdndSheet, gear
from affray_adnd.items import table as items
from affray_adnd.sheet_keys import armour_written, shield_written
from affray_adnd.sorts import SORTS_BY_NAME, is_of
from affray_adnd.spell_data import name_of, versions
from affray_adnd.tables import CLASSES

EXAMPLES = Path(__file__).parents[2] / "examples"
OURS = ["affray", "adnd", "addon_initiative", "battledawn", "d20pool", "derenworld", "polaris"]


def in_french(text):
    with in_language("fr"):
        return translated(text).replace("\xa0", " ")


def french_of(name):
    return spellings(Message("affray_adnd", name))[1:]


def sheet_of(**keys):
    return tiny_fight(["adnd"], keys, {"hd": 1}).load().scene.combatants[0].sheet(AdndSheet)


@pytest.mark.parametrize("name", OURS)
def test_every_text_has_its_french_with_the_same_arguments(name, affray):
    """If this fails, run `affray plugins translate NAME fr`, and fill in what it lists."""
    wanted = read_po(StringIO(affray("plugins", "messages", name)))
    domain = "affray" if name == "affray" else f"affray_{name}"
    file = files(domain) / "locale" / "fr" / "LC_MESSAGES" / f"{domain}.po"
    french = read_po(BytesIO(file.read_bytes()))
    found = {(each.context, each.id): each.string for each in french if each.id and not each.fuzzy}
    assert {(each.context, each.id) for each in wanted if each.id} ^ found.keys() == set()
    assert {
        english: fault for (_, english), text in found.items() if (fault := fault_in(english, text))
    } == {}
    assert file.with_suffix(".mo").read_bytes() == compiled(file.read_bytes())


@pytest.mark.parametrize(
    ("translation", "sound"),
    [
        ("{actor} {actor:?lève|lèvent} {weapon:@actor}.", True),
        ("{actor} lève son arme.", False),
        ("{actor} lève {weapon:@target}.", False),
        ("{actor} lève {weapon.", False),
        ("", False),
    ],
)
def test_a_translation_must_keep_the_arguments(translation, sound):
    assert (fault_in("{actor} raises the {weapon}.", translation) is None) == sound


@pytest.mark.parametrize(
    ("names", "read"),
    [
        (gear.WEAPONS, lambda typed: sheet_of(hd=1, armes=[typed]).weapons[0].name),
        (gear.ARMOURS, lambda typed: armour_written(typed).name),
        (gear.SHIELDS, lambda typed: shield_written(f"bouclier {typed}").name),
        (CLASSES, lambda typed: sheet_of(classe=typed, niveau=1).classes[0]),
        (versions(), name_of),
        (items.entries(), items.name_of),
    ],
    ids=["weapons", "armours", "shields", "classes", "spells", "items"],
)
def test_each_french_name_is_read_as_its_own_thing(names, read):
    assert {
        typed: (name, read(typed)) for name in names for typed in french_of(name) if read(typed) != name
    } == {}


@pytest.mark.parametrize("game", ["adnd", "battledawn", "d20pool", "polaris"])
def test_each_creature_is_found_by_the_french_name_that_is_shown(game):
    bestiary = installed()[game].bestiary
    shown = {in_french(bestiary.label(each.name)): each for each in bestiary}
    assert len(shown) == len(list(bestiary))
    assert [french for french, each in shown.items() if bestiary.find(french).keys != each.keys] == []


@pytest.mark.parametrize(
    ("keys", "weapon"),
    [
        ({"armes": ["lance +1"]}, "spear"),
        ({"class": "guerrier", "level": 1, "weapons": ["lance"]}, "spear"),
        ({"armes": ["lance lourde"]}, "heavy lance"),
        ({"class": "fighter", "level": 1, "weapons": ["lance"]}, "heavy lance"),
        ({"armes": ["dague en argent"]}, "silver dagger"),
        ({"armes": ["Dague d'argent +1"]}, "silver dagger"),
    ],
)
def test_a_weapon_is_read_in_the_language_of_its_sheet(keys, weapon):
    assert [each.name for each in sheet_of(hp=5, **keys).weapons] == [weapon]


@pytest.mark.parametrize(
    ("label", "owned", "definite"),
    [
        ("épée longue", "son épée longue", "à l'épée longue"),
        ("hache de bataille", "sa hache de bataille", "à la hache de bataille"),
        ("marteau", "son marteau", "au marteau"),
        ("cimeterre", "son cimeterre", "au cimeterre"),
        ("griffes", "ses griffes", "aux griffes"),
        ("potion de soins", "sa potion de soins", "à la potion de soins"),
        ("bras gauche", "son bras gauche", "au bras gauche"),
        ("main", "sa main", "à la main"),
        ("œil", "son œil", "à l'œil"),
        ("visage", "son visage", "au visage"),
        ("lance-flammes", "son lance-flammes", "au lance-flammes"),
        ("faux", "sa faux", "à la faux"),
        ("Durandal", "Durandal", "à Durandal"),
    ],
)
def test_a_thing_takes_its_possessive_or_its_article(label, owned, definite):
    def told(template, owner="Ann"):
        return in_french(Message("affray", template, {"thing": label, "owner": owner}))

    assert (told("{thing:@owner}"), told("à {thing:@}")) == (owned, definite)
    assert told("{thing:@owner}", as_plural("Ogres")).startswith(("leur", "Durandal"))


def played(name, lines, seed=1):
    with in_language("fr"):
        fight = Fight.start(load(EXAMPLES / "fr" / f"{name}.toml"), seed=seed)
        return fight, "\n".join(str(fight.do(line)) for line in lines).replace("\xa0", " ")


def test_the_bridge_is_fought_with_french_lines():
    lines = [
        "maintenant Frère Benoît lance bénédiction",
        "régler gnoll1 position 0",
        "maintenant Théodoric attaque gnoll1 = 15 8",
        "ajouter 2 goules aux pillards",
    ]
    fight, told = played("pont", lines)
    # A long sword does 1d12 to the large, with 4 for STR 18/76 and 1 for its magic.
    assert "Théodoric touche Gnoll 1 avec son épée longue." in told
    assert "Gnoll 1 subit 13 points de dégâts." in told
    assert "Goule 1 et Goule 2" in told
    assert fight.status()["not_played"] == []


def test_the_forums_post_is_french():
    lines = [
        "joueurs voyageurs",
        "1",
        "2",
        "suivant",
        "3 7 9 14 19",
        "Aëlis attribue 3 tirer droit brigand1, 9 esquive",
    ]
    fight, told = played("forum", [*lines, "6", "Aëlis tire sur brigand2"])
    with in_language("fr"):
        post = str(fight.log(players=True))
    assert "Aëlis touche Brigand 1 avec son arc." in post
    assert "Brigand 1 perd 6 points de vie." in post
    assert "Aëlis va tirer sur Brigand 2." in told


def differences_under_french_names(names):
    bestiary = installed()["adnd"].bestiary
    tables = [
        {"name": each, "side": side}
        for name in names
        for each, side in ((name, "us"), (in_french(bestiary.label(name)), "them"))
    ]
    loaded = Fight.start(Encounter(rules=["adnd"], combatant=tables), seed=1).load()

    def nature(who):
        sheet = who.sheet(AdndSheet)
        sorts = {sort for sort in (*SORTS_BY_NAME, "giant", "dragon") if is_of(loaded.ctx, who, {sort})}
        return sorts, sheet.creature, sheet.traits, sheet.size, sheet.turned_as, len(sheet.powers)

    natures = [nature(who) for who in loaded.scene.combatants if not who.name.startswith("Summoned")]
    pairs = zip(names, natures[::2], natures[1::2], strict=True)
    return {name: (english, french) for name, english, french in pairs if english != french}


def test_a_creature_is_the_same_under_its_french_name():
    names = [
        "Homunculus",
        "Giant wasp",
        "Hill giant",
        "Wight",
        "Owlbear",
        "Wyvern",
        "Lizard man",
        "Mounted nomad",
    ]
    assert differences_under_french_names(names) == {}


@pytest.mark.library
def test_every_creature_is_the_same_under_its_french_name():
    assert (
        differences_under_french_names([each.name for each in installed()["adnd"].bestiary if each.listed])
        == {}
    )


def test_a_great_many_dice_are_counted_in_french():
    with in_language("fr"):
        told = str(tiny_fight(["adnd"], {"hd": 1}, {"hd": 1}).do("hurt Bob 40d6"))
    assert "et 10 " in told
