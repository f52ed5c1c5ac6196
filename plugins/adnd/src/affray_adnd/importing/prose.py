"""The abilities in the paragraphs and bullets about a block. What is not read is kept as not played."""

import re
from functools import lru_cache
from typing import NamedTuple

from affray import message
from affray_adnd.importing.blocks import Block, shortened
from affray_adnd.importing.fields import may_hold_a_figure
from affray_adnd.specials import read_specials
from affray_adnd.specials.natures import words_of
from affray_adnd.specials.terms import UNKNOWN, scan

MAX_KEPT = 20
"""The sentences of one creature that are kept as not played."""
MAX_SHOWN = 300
_MAX_WORDING = 110

_TITLED = re.compile(r"([^\W\d][^:.]{1,40}):(?: (.*))?")
_SENTENCE_END = re.compile(r"(?<=[a-z)][.!?])(?<!\bvs\.)(?<!\be\.g\.)(?<!\bi\.e\.) +(?=[A-ZÉ])")
_OF_A_FIGHT = (
    "save,saving,damage,immun,to hit,harmed,poison,paraly,regenerat,drain,petrif,to stone,breath,surprise,spell,"
    "invisib,resist,swallow,dégât,blessé,touché,venin,régén,souffle, sorts,jet de"
)
_WORDS_OF_A_FIGHT = _OF_A_FIGHT.split(",")
_DICE_OR_BONUS = re.compile(r"\d(?:d\d|(?<=[+-]\d)(?<!\d[+-]\d))")
_LORE = re.compile(
    r"(?i)(?:hoard|treasure|languages?|lairs?|habitat|society|ecology|diet|behaviou?r|appearance|source|size|type|tags"
    r"|infravision|aliases|layout|image|page|trésor|langues?)\b"
)
_DOUBTFUL = re.compile(
    r"\b(?:not|no|never|unless|if|some|may have|leaders?|king|queen|chief|rumou?r|ne|si|certains)\b|\d ?%"
)
_ONLY_HARMED = (
    r"(?:only [a-z ]{0,30}(?:hit|harm|damag|hurt|struck|wound)\w*|(?:hit|harmed|damaged|struck) only)"
)
_A_ROUND = r"[a-z ]{0,12}(?:per|each|a|every|/) ?round"
_KINDS = r"(?:(?:sleep|charm|hold|cold|fire|poison|paralysis|lightning|acid|fear)(?:,? and |,? or |, )?)+"
_USUAL = (
    "undead|paralysis|energy drain|petrifying (?:gaze|touch)|petrification|disease|swallow whole|constriction"
)
# A pattern for a sentence, and the wording that it comes to.
_MEANINGS = tuple(
    (re.compile(pattern), wording)
    for pattern, wording in (
        (rf"reg(?:enerat|ain)[a-z ]{{0,24}} (\d) ?(?:hp|hit point){_A_ROUND}", r"regenerates \1 hp/round"),
        (rf"{_ONLY_HARMED} [a-z ]{{0,12}}silver[a-z, ]{{0,20}} magic", "silver or magic weapons to hit"),
        (rf"{_ONLY_HARMED} (?:by|with) magic(?:al)? (?:weapons|attacks)", "magic weapons to hit"),
        (rf"(?:immune to|unaffected by) ({_KINDS})(?: spells| magics?)?(?:[.;]|$)", r"immune to \1"),
        (r"^poison:.*(?:death|die)\b", "poison"),
        (r"\b(?:bite|sting)\b.*sav\w+ (?:vs\.?|versus) poison or die", "poison"),
        (r"^paralysis:[^.]*?for (\dd\d+ (?:turns|rounds))", r"paralysis for \1"),
        (r"^(?:energy|level) drain:[^.]*?\btwo\b", "drains 2 levels"),
        (r"^breath(?: weapon)?:[^.]*?\b(fire|cold|acid|lightning)\b", r"breath (\1)"),
        (r"^(?:bear )?hug:.*?(\dd\d+)", r"hug \1"),
        (r"^surprise: on a (1-\d)", r"surprises on \1"),
        (rf"^({_USUAL}):", r"\1"),
    )
)
_MAY_MEAN = re.compile(r"regenerat|regain|only|immune|unaffected|poison|^[a-z ]{3,20}:")


class Abilities(NamedTuple):
    """What the prose adds to a sheet."""

    wordings: list[str]
    unplayed: list[str]


def read(block: Block) -> Abilities:
    """Read a block's prose. A sentence that is only partly understood raises a doubt, and is kept too."""
    found = Abilities([], [])
    titles = set()
    for paragraph in block.prose:
        titled = _TITLED.fullmatch(paragraph[:2000])
        if titled and len(titled[1].split()) <= 4:
            said = titled[2] or ""
            if said.lower().startswith("see main") or (
                _LORE.match(titled[1]) and not may_hold_a_figure(said)
            ):
                continue
            # What a heading says of all its kinds comes last, and gives way to what is said of this one.
            _read_one(paragraph, titled[1], said, block, found, known=titled[1].lower() in titles)
            titles.add(titled[1].lower())
        elif _is_of_a_fight(paragraph):
            for sentence in _SENTENCE_END.split(paragraph):
                if _is_of_a_fight(sentence):
                    _read_one(
                        sentence, "", sentence, block, found, known=not _is_about_it(sentence, block.name)
                    )
    unplayed = list(dict.fromkeys(found.unplayed))
    if more := unplayed[MAX_KEPT:]:
        block.doubts.append(message('its text is left out from "{text}" on', text=shortened(more[0], 40)))
    return Abilities(list(dict.fromkeys(found.wordings)), unplayed[:MAX_KEPT])


def _is_of_a_fight(text: str) -> bool:
    low = text.lower()
    return (
        any(word in low for word in _WORDS_OF_A_FIGHT)
        or bool(_DICE_OR_BONUS.search(low))
        or may_hold_a_figure(text)
        # A field whose label is not known.
        or (len(text) < 60 and not text.endswith(".") and any(map(str.isdigit, text)))
    )


def _is_about_it(sentence: str, name: str) -> bool:
    """Tell a sentence that has the creature for its subject, or none, from one about the room or a victim."""
    opening = " ".join(sentence.split()[:4])
    pronoun = re.match(
        r"(?i)(?:its?|they|their|these|he|she|ils?|elles?|can|immune|only|needs|reg|rég|ne )", opening
    )
    return bool(pronoun or len(sentence) < 40 or words_of(name) & words_of(opening) - {"the", "a", "of"})


def _read_one(text: str, title: str, said: str, block: Block, found: Abilities, *, known: bool) -> None:
    whole = "" if known else _understood(title, said.rstrip(". "), block.name if not title else "")
    if whole:
        found.wordings.append(whole)
        return
    found.unplayed.append(shortened(text.rstrip(": "), MAX_SHOWN))
    low = text.lower()
    for pattern, wording in _MEANINGS if not known and _MAY_MEAN.search(low) else ():
        if (meant := pattern.search(low)) and not _DOUBTFUL.search(low[: meant.end()].rpartition(". ")[2]):
            found.wordings.append(meant.expand(wording).strip(", "))
            block.doubts.append(
                message(
                    '"{text}" is read as "{wording}"',
                    text=shortened(title or text, 60),
                    wording=found.wordings[-1],
                )
            )
            return


def _is_plain_prose(said: str, name: str) -> bool:
    """Tell quickly that a text has words which neither the sheet's vocabulary nor a list of spells would have."""
    if len(said) > _MAX_WORDING or re.search(r"(?i)/ ?(?:day|jour)|at will|per day", said):
        return False
    return sum(term.tag == UNKNOWN for term in scan(said)) > len(name.split())


@lru_cache(maxsize=4096)
def _understood(title: str, said: str, name: str) -> str:
    """Return the wording of an ability that the sheet reads to its last word, if it is one."""
    said = re.sub(r"(?i)^(?:it|they|he|she|ils?|elles?) ", "", said)
    if _is_plain_prose(said, name):
        return ""
    if len(said) > _MAX_WORDING or (not _is_of_a_fight(f"{title} {said}") and said):
        return ""
    for wording in dict.fromkeys([f"{title} ({said})" if title and said else title or said, said or title]):
        keys = read_specials({"special": wording, "traits": ["person"], "size": "M"}, name, [])
        if not keys.get("unread") and (len(keys) > 3 or keys["traits"] != ["person"]):
            return wording
    return ""
