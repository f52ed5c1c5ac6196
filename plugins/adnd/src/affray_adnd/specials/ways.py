"""The ways in which an attack reaches a foe, and how far each goes."""

from affray import message
from affray_adnd.specials.creature import Creature, Table
from affray_adnd.specials.terms import Terms

BREATHS_A_DAY = 3
DRAGON_FEAR = 60
"""In feet. The book likens a dragon's aura to the spell, which reaches so far."""

# fmt: off
WAYS: dict[str, Table] = {
    "touch":  {"trigger": "hit"},
    "struck": {"trigger": "harmed"},
    "gaze":   {"trigger": "seen", "range": 3},
    "sight":  {"trigger": "seen", "range": 6, "once": True},
    "aura":   {"trigger": "near", "radius": 10, "once": True},
    "stench": {"trigger": "near", "radius": 10, "once": True},
    "song":   {"trigger": "near", "radius": 60, "once": True},
    "wail":   {"trigger": "action", "targets": "foes", "radius": 30},
    "spit":   {"trigger": "action", "touch": True, "range": 3},
    "rocks":  {"trigger": "action", "touch": True, "range": 20},
    "spikes": {"trigger": "action", "touch": True, "range": 6},
    "breath": {"trigger": "action", "targets": "cone", "range": 3, "radius": 10},
}
# A dragon's breath: its length in inches, and its radius in feet at the far end. Any other is a cloud of gas.
_DRAGON_BREATHS = {"": (9, 15), "fire": (9, 15), "cold": (5, 12.5), "acid": (5, 2.5), "lightning": (10, 2.5)}
_GAS = (5, 20)
# fmt: on


def reach(terms: Terms, creature: Creature, way: str) -> Table:
    """Read how far an attack goes. An aura has a radius, in feet, and the others a range, in inches."""
    keys = WAYS[way]
    if way in ("touch", "struck", "breath"):
        return dict(keys)
    if (feet := terms.take("length")) is not None:
        terms.take_all("range", "radius")
    elif way == "aura" and creature.is_a("dragon") and terms.values("kind") == ["fear"]:
        feet = DRAGON_FEAR
        terms.implied.append(message("a reach of {feet:g} ft", feet=feet))
    else:
        feet = keys["range"] * 10 if "range" in keys else keys["radius"]
        terms.assumed.append(message("a reach of {feet:g} ft", feet=feet))
    return keys | ({"range": feet / 10} if "range" in keys else {"radius": feet})


def _size(terms: Terms) -> tuple[float | None, float | None]:
    """Read a breath's length and its radius, in feet."""
    lengths = terms.values("length")
    order = [term.tag for term in terms.left if term.tag in ("length", "range", "wide", "radius")]
    if area := terms.take("area"):
        length, radius = area[0], area[1] / 2
    elif len(lengths) == 2 and terms.has("wide", "radius"):
        terms.take_all("length")
        # Only "50' wide and 20' long", in so many words, makes the smaller figure the length.
        across, length = lengths if order == ["length", "wide", "length", "range"] else sorted(lengths)
        radius = across / (1 if terms.take("radius") else 2)
    else:
        length, radius = terms.take("length"), None
    if length is not None:
        terms.take_all("range", *["wide"] * bool(radius))
    return length, radius


def breath(terms: Terms, creature: Creature, kind: str, keys: Table) -> Table:
    """Shape a breath, and limit its uses."""
    dragon = creature.is_a("dragon")
    inches, radius = _DRAGON_BREATHS.get(kind, _GAS) if dragon else (keys["range"], keys["radius"])
    radius = {"line": 2.5, "cloud": _GAS[1]}.get(terms.take("shape"), radius)
    length, given_radius = _size(terms)
    if length is None:
        length = inches * 10
        (terms.implied if dragon else terms.assumed).append(
            message("{length} ft long and {width:g} wide", length=length, width=2 * radius)
        )
    radius = given_radius or min(radius, length / 2)
    # A chance is how often it chooses to breathe, and not how often the breath works.
    if terms.has("percent"):
        terms.set_aside("percent", "each round")
    limited = terms.has("uses", "every") or terms.take("each round")
    terms.assumed += [] if limited else [message("{uses:use|uses} a day", uses=BREATHS_A_DAY)]
    slays = any(each == "slay" or "delay" in each for each in keys["effects"])
    against = keys["against"] if kind == "petrification" or slays else "breath"
    return {
        "range": length / 10,
        "radius": radius,
        "against": against,
        "uses": None if limited else BREATHS_A_DAY,
    }


def volley(terms: Terms, creature: Creature) -> Table:
    """Read how many spikes fly at once. A manticore has four volleys of six."""
    shots, uses = terms.take("volley"), None
    if creature.is_a("manticore"):
        uses = None if terms.has("uses") else 4
        terms.implied += [message("{shots} at a time", shots=6)] * (not shots)
        terms.implied += [message("{uses:volley|volleys}", uses=uses)] * bool(uses)
        shots = shots or 6
    terms.assumed += [message("{shots} at a time", shots=1)] * (not shots)
    terms.take_all("each", "throw")
    return {"shots": shots and str(shots), "uses": uses}
