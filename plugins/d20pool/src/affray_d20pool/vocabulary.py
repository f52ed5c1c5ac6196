"""The words of an assignment, in English and in French."""

from affray import message
from affray_d20pool.skills import SKILLS
from affray_d20pool.uses import Verb

# fmt: off
VERBS = {
    Verb.ATTACK:  ("attack", "hit", "attaque", "attaquer"),
    Verb.DODGE:   ("dodge", *SKILLS["dodge"][1]),
    Verb.WRESTLE: ("wrestle", "grapple", *SKILLS["wrestle"][1]),
    Verb.ESCAPE:  ("escape", "break free", "se libérer", "libérer"),
    Verb.RUN:     ("run", *SKILLS["run"][1]),
    Verb.WALK:    ("walk", "advance", "marche", "marcher"),
    Verb.STAND:   ("stand", "stand up", "se relever", "relever"),
    Verb.DRINK:   ("drink", "potion", "drink a potion", "drink potion", "boire", "boire une potion"),
    Verb.POISON:  ("poison", "empoisonner"),
    Verb.CAST:    ("cast", "spell", "sort", "lancer"),
}
SHOOT       = ("shoot", "tirer")
WITHDRAW    = ("withdraw", "retreat", "reculer")
BACK        = ("back", "away", "arrière")
CONCENTRATE = ("concentrate", "concentration", "concentrating", "concentré")
NEEDS       = ("needs", "need", "difficulty", "difficulté")
SELF        = ("self", "myself", "me", "moi", "soi", "moi-même", "soi-même")
OBJECT      = ("object", "objet")
WILLING     = ("willing", "consentant", "consentante")
WITH        = ("with", "avec")
AND         = ("and", "et")
THEN        = ("then", "puis", "ensuite")
ELSE        = ("else", "otherwise", "sinon")
STOP        = ("stop", "nothing", "arrêter", "rien")
GO_ON       = ("go on", "continue", "continuer")
FILLERS     = (
    *WITH, *AND, "a", "an", "against", "at", "my", "on", "the", "to", "toward", "towards",
    "au", "contre", "de", "en", "l", "la", "le", "ma", "mon", "sur", "un", "une", "vers",
)
# fmt: on

KEYWORDS = {
    word: message(word)
    for word in (*map(str, Verb), *SKILLS, "back", "with", "else", "concentrate", "willing")
}
"""The words that are offered for typing. A catalogue must give each a spelling that an assignment accepts."""
