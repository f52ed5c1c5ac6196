"""The table of Polaris incidents."""

from typing import NamedTuple


class Incident(NamedTuple):
    """One row. It bears on everybody in the scene, unless it is for the `user` alone."""

    text: str
    penalty: int | str = 0
    """To all actions: a number, or dice."""
    rounds: str = "1d6"
    damage: str = ""
    user: bool = False
    shock: int = 0
    """To the user's shock test."""
    also: str = ""
    """What else it does, by a name that `effect.py` knows."""
    kind: str = ""
    """Of its damage."""


_CANNOT_ACT = Incident("The user is transfixed.", rounds="1d4", user=True, also="no action")

# fmt: off
INCIDENTS = {
    1:   Incident("The temperature shifts by 10 degrees.", also="lasts"),
    4:   Incident("Gravity shifts, and light things float.", 3),
    7:   Incident("The pressure shifts.", 3, "3", also="mild pressure"),
    10:  Incident("Strange noises make speech hard to follow.", also="lasts"),
    13:  Incident("Everybody itches.", 3),
    16:  Incident("Pipes leak and walls crack: minor structural damage."),
    19:  Incident("The light grows brighter."),
    22:  Incident("A shock wave spreads.", damage="1d10", kind="blunt"),
    25:  Incident("Small devices fail, and guns jam.", also="guns fail"),
    28:  Incident("Reality warps slightly.", 5),
    31:  Incident("Food and water spoil."),
    34:  Incident("Noses, ears and eyes bleed.", 3, "3"),
    37:  Incident("An icy draught blows.", 3, "1d4"),
    40:  Incident("The structure trembles."),
    43:  Incident("A minor Polaris shock strikes the user.", shock=-5),
    46:  Incident("Arcs run along every metal surface.", damage="1d10", kind="lightning"),
    49:  Incident("The user is transfixed.", rounds="1", user=True, also="no action"),
    52:  Incident("The user shakes.", 3, user=True),
    55:  Incident("The temperature shifts by 20 degrees.", rounds="1d4", also="lasts"),
    57:  Incident("Gravity shifts heavily.", 5, also="half speed"),
    59:  Incident("The pressure shifts violently.", 5, "1d4", "2d10", also="pressure", kind="blunt"),
    61:  _CANNOT_ACT,
    63:  _CANNOT_ACT,  # Missing from our source.
    64:  Incident("A din drowns all communication.", also="lasts"),
    66:  Incident("A current runs through all metal.", damage="2d10", also="metal", kind="lightning"),
    68:  Incident("The user haemorrhages, and others bleed.", 3, "3", "2d10", also="haemorrhage"),
    70:  Incident("A blinding light floods the place.", also="glare"),
    72:  Incident("A major Polaris shock strikes the user.", shock=-10),
    74:  Incident("A shriek shatters glass.", rounds="1", also="no action"),
    76:  Incident("The user shakes violently.", 5, user=True),
    78:  Incident("Key devices fail, and guns jam.", also="guns dead"),
    80:  Incident("A great shock wave spreads.", damage="2d10", kind="blunt"),
    82:  Incident("Reality warps, and no line is straight.", 7),
    84:  Incident("Pipes burst and walls give way: major structural damage."),
    86:  Incident("A gale blows.", 5),
    88:  Incident("The user convulses.", "1d10", user=True),
    90:  Incident("A random power strikes friend and foe.", also="random power"),
    100: Incident("An exceptional phenomenon begins.", also="phenomenon"),
}
PHENOMENA = {
    1: "flux tear", 2: "molecular disintegration", 3: "psychic obliteration", 4: "Polaris wave",
    8: "flux storm", 9: "psychic vortex", 10: "physical vortex",
}
# fmt: on
