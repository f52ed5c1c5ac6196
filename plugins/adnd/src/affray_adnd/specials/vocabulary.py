"""The words of abilities, in English and then in French, under what they mean.

A meaning is a tag, or `tag:value`. `a|b` is either word, and `paraly*` is any word that begins so. Case, accents,
hyphens and a final s do not count. The longest phrase wins. A word that is not here leaves its clause unread, so
that "not immune to fire" and "regenerates in water" are not misread.
"""

ELEMENTS = ("fire", "cold", "lightning", "acid")

# fmt: off
WORDS = {
    # What an attack does, or what a defence is against.
    "kind:poison":        "poison*, venom*, toxic, toxin, chlorine, venin, venim*, empoisonn*, toxique, chlore",
    "kind:paralysis":     "paraly*",
    "kind:petrification": "petrif*, stoning, turn|turned|turning to|into stone, turn victim|flesh to stone,"
                          " change|transforme|transformation en pierre",
    "kind:drain":         "drain*, energy|level|life drain*, life energy|level drain*, energy level drain*,"
                          " drain* energy|life|level, drain* life energy, level loss, absor* d energie,"
                          " absor* l energie, absor*|drain*|perte de niveau|niveaux, drain* d|l energie, absor*,"
                          " perte",
    "kind:disease":       "disease*, rot, rotting, mummy|tomb rot, rotting disease, lycanthrop*, maladie,"
                          " pourriture, putrefaction",
    "kind:fear":          "fear, terror, panic, frightful, peur, terreur, effroi",
    "kind:charm":         "charm, charmed, charming, charme",
    "kind:sleep":         "sleep, asleep, sleeping, fall asleep, sommeil, soporifique, endort",
    "kind:hold":          "hold, immobilisation",
    "kind:slowed":        "slow, slowed, slowing, lenteur, ralenti*",
    "kind:blinded":       "blind, blinded, blinding, blindness, aveugl*, cecite",
    "kind:stunned":       "stun, stunned, stunning, etourdi*",
    "kind:death":         "death, death magic, mort",
    "kind:fire":          "fire, flame, flaming, fiery, heat, steam, burn, burning, feu, flamme, chaleur, brulure",
    "kind:cold":          "cold, frost, ice, icy, freezing, chill, chilling, froid, givre, glace, glacial",
    "kind:lightning":     "lightning, electri*, electri* energy|shock|discharge, shock, foudre, eclair",
    "kind:acid":          "acid, acidic, corrosive, corrosion, acide",
    "kind:edged":         "edged, sharp, cutting, slashing, bladed, tranchant*",
    "kind:piercing":      "piercing, pointed, stabbing, thrusting, perforant*, percant*",
    "kind:blunt":         "blunt, bludgeoning, crushing, contondant*",
    "kind:missiles":      "missile, projectile",
    "kind:mind":          "mind, mental, mind affecting|control|influencing|altering|effecting, mentaux, mentale,"
                          " controle mental",
    "strength":           "strength, str, force",
    "die":                "die, slay, slain, kill, killed, deadly, lethal, fatal, mortel*, mourir, meurt, type f",
    "flee":               "flee, run, fuir, fuite, fuit",
    "weak":               "weak, mild, faible",
    "retch":              "retch*, nause*",

    # How it gets there.
    "way:touch":          "touch, touche, contact",
    "way:gaze":           "gaze, eye gaze, glance, stare, regard",
    "way:breath":         "breath, breathe, breathing, breath weapon, souffle, arme de souffle",
    "way:aura":           "aura, radiate, exude",
    "way:sight":          "sight, presence, appearance, vue",
    "way:song":           "song, sing, singing, chant",
    "way:wail":           "wail, groan, keen, keening, gemissement, howl, roar, scream, hurlement, rugissement",
    "way:stench":         "stench, stink, odor, odour, carrion stench, revulsion odor|odour, puanteur, odeur",
    "way:spit":           "spit, spitting, spittle, squirt, spray, crach*, jet d",
    "way:rocks":          "rock, boulder, throw|hurl|throwing|hurling stone, rocher, lance*|jet de rocher|pierre",
    "way:spikes":         "spike, tail spike, volley of spike, epine, pique caudale",
    "attackers":          "attacker, assailant, anyone|those|any striking|hitting|attacking|touching it,"
                          " anyone who strike|hit|touche it, attaquant, assaillant",
    "each":               "each, apiece, chacun, chacune",
    "throw":              "throw, thrown, throwing, hurl*, toss, lance, lancer",
    "limb:bite":          "bite, per bite, biting, fang, beak, jaw, morsure, bec, croc",
    "limb:sting":         "sting, stinger, tail, dard, aiguillon, piqure, queue",
    "limb:claw":          "claw, paw, talon, griffe, patte, serre",
    "limb:tentacle":      "tentacle, tentacule",
    "shape:cone":         "cone, in a cone",
    "shape:line":         "line, in a line, bolt, stream, ligne",
    "shape:cloud":        "cloud, in a cloud, nuage",
    "gas":                "gas, gase, gaz",
    "own hp":             "current|its|own|full hp, equal to hp, equal to its hp, equal to its hit point",

    # Saves.
    "save":               "save, saving throw|roll, if failed save, if save fail|failed, failed save, sv, jp, js,"
                          " jds, sauvegarde, jet de protection|sauvegarde",
    "no save":            "no save, no saving throw, sans|aucun jp|js|sauvegarde, pas de jp|js|sauvegarde,"
                          " sans|aucun jet de protection|sauvegarde, pas de jet de protection|sauvegarde",
    "negates":            "negate, neg, avoid, for none, for no damage|effect, unless save|saved,"
                          " unless a save is made, unless save is made,"
                          " unless a saving throw made|succeed, unless they|victim save, annule, eviter",
    "none on a save":     "none|no if|when save|saved, none if|when save is made|successful, none on|with a save,"
                          " none on a successful save, aucun si jp|js reussi",
    "elves too":          "affect|including|even elve, elve too|included, meme les elfe",
    "elves":              "elve, elf, elfe, non elve|elf",

    # Holds, and other attacks with rules of their own.
    "hold:hug":           "hug, bear hug, hugging, etreinte",
    "hold:constriction":  "constrict*, squeeze, crush, strangle, strangulation, etrangle*",
    "hold:blood drain":   "blood drain*|suck*, drain*|suck* blood, suc*|drain*|absor*|aspire de|le|du sang",
    "hold:rake":          "rake, raking, rear|hind claw, griffe|patte arriere, laceration",
    "hold:rend":          "rend, rending",
    "hold:swallow":       "swallow*, swallow* whole, swallow* prey|victim whole, avale*, gobe*, englouti*",
    "both":               "if|when both, both, if|when two|2 claw|paw, si les deux|2",
    "web":                "web, webbing, spin|shoot web, web spinner|spinning, toile",
    "summon":             "summon*, gate, gate in, call, convo*, invo*, appelle",
    "sort:giant rat":     "giant rat, rat geant",
    "sort:rat":           "rat",
    "sort:bat":           "bat, chauve souris",
    "sort:wolf":          "wolf, wolve, loup",
    "sort:brown bear":    "bear, brown bear, ours, ours brun",
    "sort:goblin":        "goblin, gobelin",
    "sort:hobgoblin":     "hobgoblin, hobgobelin",
    "sort:kobold":        "kobold",
    "sort:orc":           "orc, orque",
    "sort:skeleton":      "skeleton, squelette",
    "sort:zombie":        "zombie, zombi",
    "sort:kin":           "kin, another, its own kind, its kind, congenere, semblable",

    # Defences.
    "guard:immune":       "immun*, immun* contre, impervious, invulnerab*, unaffected, unharmed, proof against,"
                          " not affected|harmed|hurt, cannot|never be affected|harmed|hurt|hit,"
                          " can t be affected|harmed|hurt|hit, no damage|effect, insensib*, aucun degat|dommage",
    "guard:half":         "half, halve, halved, demi, moitie",
    "guard:double":       "double, doubled, twice the",
    "guard:resistant":    "resist*",
    "guard:vulnerable":   "vulnerab*, susceptib*, weakness, sensible",
    "weapon":             "weapon, weaponry, arme",
    "material:silver":    "silver, silvered, argent, argente, argentee",
    "material:iron":      "iron, cold iron, cold wrought|forged iron, fer, fer froid",
    "magic":              "magic, magical, enchanted, enchantment, magique, magie, enchantee",
    "plain":              "normal, ordinary, mundane, nonmagic*, non magic|magical|magique, normale, ordinaire",
    "better":             "or better|greater|more|higher, at least, ou mieux|plus, au moins, minimum",
    "hit":                "hit, struck, harm, harmed, hurt, damaged, wounded, affected, attack roll|dice, toucher,"
                          " touchee, touchable, blesse, blessee, blesser",
    "only":               "only, seulement, uniquement, seul, seule, que",
    "needed":             "need, needed, require, required, requis, requise, necessaire, necessite",
    "regeneration":       "regen*, regain, recupere",
    "barred":             "stop, stopped, prevent, prevented, cannot|not regen*, cannot be regen*, doe not regen*,"
                          " empeche, ne regen* pas",
    "rises":              "rise, rise again, even when|if dead|slain, even after death, se releve",
    "magic resistance":   "mr, rm, magic|magical resist*, resist* magique, resist* a la magie",
    "surprise":           "surprise, surprising, surprend",
    "surprised":          "surprised, surpris, n est surpris",
    "never":              "never, cannot, jamais",
    "fearless":           "fearless, never check|test morale, no morale check, fight to the death, fight to death,"
                          " ne teste jamais le|son moral",
    "invisible":          "invisible",
    "invisible:power":    "invisibility, invisibilite",
    "always":             "always, permanent*, natural, naturally, toujours, naturelle",
    "flies":              "fly, flie, flying, flight, vol, vole, volant",
    "trait:undead":       "undead, turnable, turnable|turned by cleric, can be turned, mort vivant",
    "trait:mindless":     "mindless",
    "usual":              "standard, usual, typical, trait, habituelle",
    "spells":             "spell, sort, sortilege",
    "casts":              "cast, casting, caster, spell use|casting|caster|user, spellcast*, use spell,"
                          " lanceur de sort",
    "class:cleric":       "cleric, clerical, priest, druid, clerc, druide",
    "class:magic-user":   "magic user, mage, wizard, illusionist, magicien",
    "class:fighter":      "fighter, guerrier",
    "class:thief":        "thief, voleur",

    # Words that join or restrict.
    "or":                 "or, ou, sinon",
    "and":                "and, plus, also, but, as well as, et, mais, ainsi que",
    "except":             "except, excepting, unless, not, other than, sauf, hormis, excepte",
    "if":                 "if, when, while, until, in, during, si, quand, lorsque, dans",
    "versus":             "vs, v, versus, against, contre",
    "which":              "which, that, qui",
    "full":               "full damage, normal damage",
    "all":                "all, any, other, tout, toute, tous",
    "damage":             "damage, dmg, dam, degat, dommage",
    "unplayed":           "attack|strike last|first",
    "dice":               "dice",
    "extra":              "extra, additional, bonus, supplementaire",
    "radius":             "radius, rad, r, within, rayon",
    "wide":               "wide, width, diameter, base, large, diametre",
    "range":              "range, long, length, up to, portee, longueur, jusqu",
    "see":                "see below|text|above|description|note, special, voir ci dessous, voir texte|description,"
                          " voir plus bas, speciale",
    "":                   "a, an, the, of, to, from, by, with, for, on, at, as, is, are, be, become, it, has, have,"
                          " can, may, must, will, do, doe, cause, causing, inflict, deal, take, suffer, lose, make,"
                          " use, attack, based, type, form, effect, ability, power, victim, target, opponent, foe,"
                          " enemy, enemie, prey, proie, successful, automatic, automatically, chance, penalty, lasting,"
                          " last, instant, instantly, s, they, them, their, able, point, per hit|wound|touch, score,"
                          " with|on each|every hit, after a hit, after a successful hit, inject, otherwise,"
                          " par coup|touche, a chaque coup,"
                          " normal and|or magical, including magical, font, fait, le, la, les, l, de, d, des, du,"
                          " un, une, au, aux, par, pour, en, sur, avec, est, sont, etre, peut, ne, n, sa, son, ses,"
                          " provoque, inflige, subit, attaque, victime, cible, pendant, comme, malus",
}

# Clauses and labels with no bearing on a fight.
IDLE = (
    r"nil|none|n/?a|aucune?|neant|standard|normal|-"
    r"|(?:has |superior )?(?:infra|ultra|dark|low-light |night )vision"
    r"(?: [a-z]{2,5})?[ :(]*(?:\d+ ?(?:'|\"|ft|feet|m)?\)?)?"
    r"|\d+ ?(?:'|\"|ft|feet|m) (?:infra|ultra|dark)vision"
    r"|(?:speaks?|parle) (?:l[ea] |l')?[a-z]+(?: tongue)?"
    r"|underwater breathing"
    r"|keen(?: (?:senses?|smell|hearing|sight))?|tracks?(?:ing)?(?: by scent)?|amphibious|swims?"
    r"|breathes water|water breathing"
)
IDLE_LABELS = (
    r"(?:no\.? |number |# ?)(?:appearing|encountered)|nombre(?: rencontre)?|senses?|sens"
    r"|languages?|langues?|speaks|treasure|tresor|frequency|habitat|terrain|environment|climate"
    r"|size|source|page|book|category|key|id|plural|type|room|area|location"
)
# fmt: on
