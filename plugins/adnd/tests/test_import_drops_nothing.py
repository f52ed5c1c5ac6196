"""A line that holds a creature's figure ends up in that creature's sheet or doubts, or in the unread list."""

import re

from hypothesis import given, seed, settings
from hypothesis import strategies as st

from affray import Creature, Unread
from affray_adnd.importing import read

# Each # is a figure, and is given a number that no other has.
WHOLE = [
    "Orc: AC 6; HD 1; hp #; D 1d8+#",
    "Brenna: ranger 4; chain mail; hp #",
    "Anselm, human cleric lvl 4, plate mail and shield, # HP, mace",
    "Bob the thief 3 has leather and a sling and # hp",
    "2 Ogres # hp each",
    "Room 3: 2 Ogres # hp each",
    "Room 2: # orcs",
    "# goblins and # wolves",
    "Chief: hp #, fights as a gloop",
    "Imps (2): AC 7, HD 1, bite 1d3+#, sting 1d4+#",
    "[b]Bog Hag[/b]\n[b]AC:[/b] 3\n[b]HD:[/b] 7\n[b]hp:[/b] #",
    "Troll: CA 4, DV 6, JS M10 B11 P12 S13 S14 (6), Zq #",
    "Gnoll: AC 5, HD 2, TT C, Zq #",
    "Ghost: AC 0; D 1d8+#",
]
"""Each is a creature of its own, whose figures may not become notes on another."""
PARTS = [
    "Wolf: hp #",
    "Behind the door (AC 5, hp #) waits a toad (AC 6, HD 3, D 2d4+#).",
    "The statue has # hp.",
    "Armor Class: 4",
    "Hit Dice: 3",
    "Hit Points: #",
    "hp #",
    "Damage: 1d6+#",
    "Attacks: 1 bite (1d4+#) or 1 kick (1d6+#)",
    "Atk bite (d4+#) | Mv # | Ml #",
    "Mv #",
    "Dépl. # m",
    "1-8/1-8/1-#; MR 50%",
    "{x}AC{/x} #",
    "| Hit Points | # |",
    "| Attacks | 1 × horn (2d4+#) |",
    "- **Young:** They have # hp.",
    "Name,AC,HD,hp,Damage\nOx,7,3,#,1d6",
    "Elk,7,2,#,1d6+#",
    "Mud Eel",
    "## Fen Hound",
    "It lurks in marshes.",
    "14",
    "",
    "",
    "",
]
FIGURE = re.compile(r"7\d\d")


def refused_with(number, lines, found):
    """Tell whether a line is reported: itself, or as a part of the refused block that begins above it."""
    start = max((each.line for each in found if each.line <= number), default=0)
    if not any(isinstance(each, Unread) and each.line == start for each in found):
        return False
    return start == number or not any(
        name in lines[number - 1] for name in ("Anselm", "Bob", "Room", "goblins")
    )


def where_kept(figure, found):
    for each in found:
        if isinstance(each, Creature):
            notes = str(each.keys.get("not_played", ""))
            if figure in f"{each.name} {each.count} {each.doubts} {each.keys}".replace(notes, ""):
                return "sheet"
            if figure in notes:
                return "note"
    return None


@seed(1)
@settings(max_examples=400, deadline=None, database=None)
@given(st.lists(st.sampled_from(WHOLE + PARTS), min_size=1, max_size=8))
def test_every_figure_ends_in_a_sheet_a_doubt_or_the_unread_list(templates):
    numbers = iter(range(700, 800))
    lines, whole = [], []
    for template in templates:
        for line in template.split("\n"):
            lines.append(re.sub("(?<!#)#(?!#)", lambda _: str(next(numbers)), line))
            whole.append(template in WHOLE and "Zq" not in line)
    found = list(read("\n".join(lines)))
    for number, line in enumerate(lines, 1):
        allowed = ("sheet",) if whole[number - 1] else ("sheet", "note")
        kept = all(where_kept(figure, found) in allowed for figure in FIGURE.findall(line))
        assert kept or refused_with(number, lines, found), line
