"""What a creature is, by its name: a stat block does not say that a wolf is no person, or that a ghoul is undead."""

import re
import unicodedata
from functools import cache, lru_cache

# fmt: off
_NATURES = {
    ("undead", "mindless"): "skeleton zombie",
    ("undead",): """undead apparition banshee crypt-thing coffer-corpse death-knight dracolich ghast ghost ghoul
        groaning-spirit haunt huecuva juju-zombie lacedon lich demilich mummy phantom poltergeist revenant shadow
        spectre wight wraith vampire spectral-troll""",
    ("monster", "mindless"): """golem ooze slime jelly pudding mould cube stunjelly fungus shrieker caryatid
        statue necrophidius animated yellowmusk-vine yellowmusk-zombie lemure""",
    ("monster",): """monster achaiyerai aerial-servant almiraj al-mi ankheg anhkheg annis aurumvorax azer babau
        babbler balor barghest basilisk behir beholder blindheim blink-dog bugbear bulette carbuncle
        carcass-creeper carrion-crawler caterwaul catoblepas centaur chimera cloaker cockatrice couatl crabman
        cyclops dakon demon devil disenchanter displacer djinn djinni doppelganger doppleganger dracolisk dragon
        dragonne drake dretch drider efreet efreeti ekivu elemental erinyes ettercap ettin executioner-hood
        eye-deep fiend gargoyle genie giant glabrezu gorgimera gorgon griffon griffin hag harpy hell-hound
        hellhound hellcat hezrou hippocampus hippogriff homunculus hydra imp incubus invisible-stalker jackalwere
        kraken lamia lammasu leucrotta lurker lycanthrope manes manis manticore marilith medusa mephit mimic
        mind-flayer minotaur naga nalfeshnee nightmare ogre oni otyugh owlbear owl-bear pegasus peryton phase-cat
        phase-spider phoenix piercer pseudodragon purple-worm quasit rakshasa remorhaz roc roper salamander satyr
        sea-serpent shaitan shambling-mound shedu shub slithering-tracker sphinx androsphinx criosphinx gynosphinx
        hieracosphinx stirge succubus titan trapper treant troll uduk umber-hulk unicorn vilstraak volt vrock
        vulchling wisp winter-wolf worg warg wyrm wyvern xorn yeti
        assagim manalishi dragon-turtle sea-lion""",
    ("animal",): """adder alligator amphisbaena ant ape archelon axe-beak baboon badger barracuda bat bear bee
        beetle bird bison boa boar buffalo bull bumblebee camel cat cattle centipede cheetah cobra cougar cow crab
        crayfish crocodile crow deer dinosaur dog dolphin eagle eel elephant elk falcon ferret fish fly fox frog
        gar goat gorilla grub hawk hippopotamus hornet horse horsefly hound hyena jackal jaguar leech leopard lion
        lioness lizard lynx mammoth mastiff mastodon mobat monkey mule octopus owl ox panther pig pike piranha
        pony portuguese-man pteranodon pterodactyl python rat rattlesnake raven rhinoceros scorpion seahorse
        serpent shark sheep shrew slug smilodon snake spider squid stag tarantula tick tiger titanothere toad
        triceratops turtle velociraptor viper vulture walrus warhorse warthog wasp weasel whale wolf wolverine
        worm deinonychus dimetrodon diplodocus iguanodon
        saurophaganax diceratus monoclonius pentaceratops compsognathus euparkeria ornitholestes dunkleosteus
        archaeopteryx pteradon quetzalcoatlus rhamphorynchus leviathan""",
    ("person",): """man woman human bandit brigand berserker buccaneer pirate caveman dervish merchant nomad
        pilgrim tribesman peasant villager thug mercenary brownie bullywug batrachian drow dryad duergar dwarf elf
        flind gnoll gnome goblin grimlock halfling hobgoblin kobold leprechaun lizardman lizardfolk locathah
        merman mermaid nereid nixie nymph orc orog pixie sahuagin sprite svirfneblin sylph triton troglodyte xvart
        dark-creeper dark-stalker""",
}
_FRENCH = """squelette:skeleton zombi:zombie goule:ghoul bleme:ghast fantome:ghost liche:lich momie:mummy
    ombre:shadow necrophage:wight ame-peine:wraith mort-vivant:undead morte-vivante:undead vase:ooze limon:slime
    gelee:jelly moisissure:mould criard:shrieker monstre:monster basilic:basilisk tyrannoeil:beholder
    goblour:bugbear gobelour:bugbear charognard:monster centaure:centaur chimere:chimera cocatrix:cockatrice
    cyclope:cyclops diable:devil diablotin:imp dragonnet:dragon efrit:efreet elementaire:elemental
    gargouille:gargoyle geant:giant geante:giant gorgone:gorgon guenaude:hag harpie:harpy infernal:hell enfer:hell
    hippogriffe:hippogriff homoncule:homunculus hydre:hydra meduse:medusa mimique:mimic minotaure:minotaur
    ogresse:ogre hibour:owlbear hibou:owl pegase:pegasus salamandre:salamander satyre:satyr strige:stirge
    succube:succubus sylvanien:treant licorne:unicorn wyverne:wyvern vouivre:wyvern garou:lycanthrope fourmi:ant
    singe:ape babouin:baboon blaireau:badger chauve-souri:bat our:bear ourse:bear abeille:bee scarabee:beetle
    sanglier:boar taureau:bull chameau:camel chat:cat mille-patte:centipede scolopendre:centipede crabe:crab
    chien:hound molosse:hound aigle:eagle anguille:eel grenouille:frog gorille:gorilla faucon:hawk cheval:horse
    chevaux:horse hyene:hyena chacal:jackal sangsue:leech lionne:lion lezard:lizard mammouth:mammoth
    pieuvre:octopus panthere:panther requin:shark limace:slug araignee:spider calmar:squid tique:tick tigre:tiger
    crapaud:toad tortue:turtle vipere:viper guepe:wasp belette:weasel loup:wolf louve:wolf ver:worm homme:man
    femme:woman humain:human paysan:peasant pelerin:pilgrim marchand:merchant nain:dwarf naine:dwarf elfe:elf
    gobelin:goblin hobgobelin:hobgoblin halfelin:halfling orque:orc dryade:dryad nymphe:nymph lutin:brownie
    farfadet:leprechaun chasseur:hunter tueur:slayer dresseur:tamer cavalier:rider chevaucheur:rider
    cultiste:cultist adorateur:worshipper pretre:priest pretresse:priest chevalier:knight meute:pack nuee:swarm
    rouge:red blanc:white bleu:blue noir:black vert:green or:gold argent:silver cuivre:copper airain:brass
    fer:iron colline:hill pierre:stone feu:fire givre:frost froid:frost nuage:cloud caverne:cave polaire:polar
    hiver:winter pourpre:purple enorme:huge grande:large grosse:large"""
_OTHER_FORMS = """wolves:wolf dwarves:dwarf elves:elf men:man women:woman oxen:ox fungi:fungus mold:mould
    specter:spectre skeletal:skeleton ogress:ogre lizardmen:lizardman cavemen:caveman mermen:merman
    crabmen:crabman succubi:succubus tribesmen:tribesman cyclopes:cyclops medusae:medusa ju:juju priestess:priest
    giantess:giant"""
# fmt: on

_CALLINGS = frozenset(
    [
        "rider",
        "catcher",
        "cultist",
        "hunter",
        "slayer",
        "killer",
        "keeper",
        "tamer",
        "trainer",
        "handler",
        "worshipper",
    ]
)
"""The creature named before one of these is what the person rides, hunts or serves."""
_TITLES = frozenset(["priest", "knight", "acolyte", "monk", "clansman"])
"""An animal or a dragon named before one of these is an emblem."""
_GROUPS = frozenset(["pack", "swarm", "herd", "pair", "band", "horde", "nest", "flock"])
_ADJECTIVES = frozenset(["giant", "shadow", "vampire", "ghost", "phantom", "monster"])
"""These give way to any other creature: a giant rat, a vampire bat."""
_OF = ("of", "de", "du", "des")


def lowered(text: str) -> str:
    """Return a text in lower case and without accents, with every character in its place."""
    if text.isascii():
        return text.lower()
    return "".join(unicodedata.normalize("NFD", each.lower())[0] for each in text.replace("’", "'"))


@cache
def _tables() -> tuple[dict[str, tuple[str, ...]], dict[str, str], dict[str, str]]:
    natures = {name: traits for traits, names in _NATURES.items() for name in names.split()}
    french, other = (dict(re.findall(r"(\S+):(\S+)", pairs)) for pairs in (_FRENCH, _OTHER_FORMS))
    return natures, french, other


@cache
def _known() -> frozenset[str]:
    natures, french, other = _tables()
    return frozenset("-".join([*natures, *french, *other, *_CALLINGS, *_TITLES, *_GROUPS]).split("-"))


def _singular(word: str) -> str:
    forms = (
        word,
        word.removesuffix("s"),
        word.removesuffix("es"),
        word.removesuffix("x"),
        re.sub("ies$", "y", word),
    )
    return next((form for form in forms if form in _known()), forms[1] if len(word) > 4 else word)


@lru_cache(maxsize=512)
def _words(name: str) -> tuple[tuple[str, ...], bool]:
    """Return a name's words in English and in the singular, and whether it was French."""
    _, french, other = _tables()
    text = " ".join(map(_singular, re.findall(r"[a-z]+", lowered(name[:200]))))
    text = re.sub(r"\b(ame) en |\b(morte?|chauve|mille) ", lambda found: f"{found[1] or found[2]}-", text)
    words: list[str] = []
    for word in text.split():
        if word.startswith("were") and _singular(word[4:]) in _known():
            words += [word, "lycanthrope"]
        else:
            words.append(
                "dinosaur" if word.endswith(("sauru", "saur")) else french.get(word) or other.get(word, word)
            )
    return tuple(words), any(
        word in french and word not in ("or", "our") for word in text.split()
    ) or "ours" in name.lower()


def words_of(name: str) -> frozenset[str]:
    """Return a name's words, in English and in the singular."""
    return frozenset(_words(name)[0])


def nature_of(name: str) -> tuple[str, ...]:
    """Return the traits that a name implies, or none if it is not known."""
    return _tables()[0].get(creature_of(name), ())


@lru_cache(maxsize=512)
def creature_of(name: str) -> str:
    """Return the creature that a name is of, such as "spider" or "hell-hound", or nothing if it is not known."""
    natures = _tables()[0]
    words, french = _words(name)
    for compound in natures:
        if "-" in compound and set(compound.split("-")) <= set(words) and not _CALLINGS.intersection(words):
            return compound
    # What follows "of" is a place or a master, unless what comes before is only a group.
    cut = next((place for place, word in enumerate(words) if word in _OF and place), len(words))
    words = words if words[cut - 1 : cut] and words[cut - 1] in _GROUPS else words[:cut]
    found: list[str] = []
    for place, word in enumerate(words):
        last = words[place - 1] if place and found and found[-1] == words[place - 1] and not french else ""
        if word in _CALLINGS or (word in _TITLES and (last == "dragon" or natures.get(last) == ("animal",))):
            found = found[:-1] if last else found
            found = [each for each in found if natures[each] != ("animal",) and each != "giant"] or ["man"]
        elif word in natures:
            found.append(word)
    # "Spider, giant" and "Homme-lézard" name the creature first, and "Wolf spider" last.
    nouns = (
        [word for word in found if word not in _ADJECTIVES]
        or [word for word in found if word != "giant"]
        or found
    )
    if found and not french and found[-1] in _ADJECTIVES - {"giant", "monster"}:
        nouns.append(found[-1])
    for word in nouns:
        if word in ("lycanthrope", "golem") or "undead" in natures[word]:
            return word
    return nouns[0 if french or "," in name else -1] if nouns else ""
