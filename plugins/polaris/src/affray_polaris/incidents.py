"""The table of Polaris incidents."""

from typing import NamedTuple

from affray import message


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


_CANNOT_ACT = Incident(message("The user is transfixed."), rounds="1d4", user=True, also="no action")

# fmt: off
INCIDENTS = {
    1:   Incident(message("The temperature shifts by 10 degrees."), also="lasts"),
    4:   Incident(message("Gravity shifts, and light things float."), 3),
    7:   Incident(message("The pressure shifts."), 3, "3", also="mild pressure"),
    10:  Incident(message("Strange noises make speech hard to follow."), also="lasts"),
    13:  Incident(message("Everybody itches."), 3),
    16:  Incident(message("Pipes leak and walls crack: minor structural damage.")),
    19:  Incident(message("The light grows brighter.")),
    22:  Incident(message("A shock wave spreads."), damage="1d10", kind="blunt"),
    25:  Incident(message("Small devices fail, and guns jam."), also="guns fail"),
    28:  Incident(message("Reality warps slightly."), 5),
    31:  Incident(message("Food and water spoil.")),
    34:  Incident(message("Noses, ears and eyes bleed."), 3, "3"),
    37:  Incident(message("An icy draught blows."), 3, "1d4"),
    40:  Incident(message("The structure trembles.")),
    43:  Incident(message("A minor Polaris shock strikes the user."), shock=-5),
    46:  Incident(message("Arcs run along every metal surface."), damage="1d10", kind="lightning"),
    49:  Incident(message("The user is transfixed."), rounds="1", user=True, also="no action"),
    52:  Incident(message("The user shakes."), 3, user=True),
    55:  Incident(message("The temperature shifts by 20 degrees."), rounds="1d4", also="lasts"),
    57:  Incident(message("Gravity shifts heavily."), 5, also="half speed"),
    59:  Incident(message("The pressure shifts violently."), 5, "1d4", "2d10", also="pressure", kind="blunt"),
    61:  _CANNOT_ACT,
    63:  _CANNOT_ACT,  # Missing from our source.
    64:  Incident(message("A din drowns all communication."), also="lasts"),
    66:  Incident(message("A current runs through all metal."), damage="2d10", also="metal", kind="lightning"),
    68:  Incident(message("The user haemorrhages, and others bleed."), 3, "3", "2d10", also="haemorrhage"),
    70:  Incident(message("A blinding light floods the place."), also="glare"),
    72:  Incident(message("A major Polaris shock strikes the user."), shock=-10),
    74:  Incident(message("A shriek shatters glass."), rounds="1", also="no action"),
    76:  Incident(message("The user shakes violently."), 5, user=True),
    78:  Incident(message("Key devices fail, and guns jam."), also="guns dead"),
    80:  Incident(message("A great shock wave spreads."), damage="2d10", kind="blunt"),
    82:  Incident(message("Reality warps, and no line is straight."), 7),
    84:  Incident(message("Pipes burst and walls give way: major structural damage.")),
    86:  Incident(message("A gale blows."), 5),
    88:  Incident(message("The user convulses."), "1d10", user=True),
    90:  Incident(message("A random power strikes friend and foe."), also="random power"),
    100: Incident(message("An exceptional phenomenon begins."), also="phenomenon"),
}
PHENOMENA = {
    1: message("flux tear"), 2: message("molecular disintegration"),
    3: message("psychic obliteration"), 4: message("Polaris wave"),
    8: message("flux storm"), 9: message("psychic vortex"),
    10: message("physical vortex"),
}
# fmt: on
