"""The words of an assignment. The catalogue has them in other languages: a verb's are those of its action."""

from affray import Keyword, message
from affray_d20pool.skills import SKILLS
from affray_d20pool.uses import Verb

# fmt: off
VERBS = {
    Verb.ATTACK:  ("attack", "hit"),
    Verb.DODGE:   ("dodge",),
    Verb.WRESTLE: ("wrestle", "grapple"),
    Verb.ESCAPE:  ("escape", "break free"),
    Verb.RUN:     ("run",),
    Verb.WALK:    ("walk", "advance"),
    Verb.STAND:   ("stand", "stand up"),
    Verb.DRINK:   ("drink", "potion", "drink a potion", "drink potion"),
    Verb.POISON:  ("poison",),
    Verb.CAST:    ("cast", "spell"),
}
WITHDRAW    = ("withdraw", "retreat")
BACK        = Keyword("back|away")
CONCENTRATE = Keyword("concentrate|concentration|concentrating")
NEEDS       = Keyword("needs|need|difficulty")
SELF        = Keyword("self|myself|me")
OBJECT      = Keyword("object")
POTION      = Keyword("potion")
WILLING     = Keyword("willing")
WITH        = Keyword("with")
AND         = Keyword("and")
THEN        = Keyword("then")
ELSE        = Keyword("else|otherwise")
STOP        = Keyword("stop|nothing")
GO_ON       = Keyword("go on|continue")
FILLERS     = Keyword("a|against|an|and|at|my|on|the|to|toward|towards|with (passed over in a step)")
# fmt: on

KEYWORDS = {word: message(word) for word in (*SKILLS, "back", "with", "else", "concentrate", "willing")}
"""The words besides verbs that are offered for typing. A catalogue must give each a spelling that is accepted."""
