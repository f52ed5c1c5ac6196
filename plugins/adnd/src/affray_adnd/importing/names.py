"""What a block's creature is called, and how many there are."""

import re
from contextlib import suppress

from affray import fold, message, translated
from affray_adnd.damage_notation import split
from affray_adnd.importing.blocks import MAX_NAME, Block, shortened, squeezed
from affray_adnd.importing.characters import CLASS_AND_LEVEL, only_class
from affray_adnd.importing.fields import has_a_figure_field, may_hold_a_figure
from affray_adnd.importing.markup import Line
from affray_adnd.importing.spreadsheets import is_a_row
from affray_adnd.notation import MAX_COPIES
from affray_adnd.specials.natures import creature_of, words_of

_ENGLISH = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
    " seventeen eighteen nineteen twenty"
)
_FRENCH = "un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize"
_NUMBERS = {word: n for words in (_ENGLISH, _FRENCH) for n, word in enumerate(words.split(), 1)}
_TENS = ("twenty thirty forty fifty sixty seventy eighty ninety", "vingt trente quarante cinquante soixante")
_NUMBERS |= {word: 10 * n for words in _TENS for n, word in enumerate(words.split(), 2)} | {"une": 1}
_TIMES = {"pair": 2, "dozen": 12, "douzaine": 12, "dizaine": 10, "score": 20, "hundred": 100, "cent": 100}
_NUMBER = rf"(?:{'|'.join(_NUMBERS)}|pair of|dozen|do?[ui]zaine de|score of|hundred|cents?|vingts)"
_ROLL = r"\d{1,4} ?[-d] ?\d{1,4}(?:\+\d{1,3})?"
COUNT = rf"(?:{_ROLL}|\d{{1,9}}|(?:half a |a )?{_NUMBER}(?:[- ](?:and |et[- ])?{_NUMBER}){{0,4}}|an?)"
_PLACE = re.compile(
    r"(?:(?i:room|area|encounter|salle|zone|rencontre)\b[^.:;]{0,40}[.:]|(?i:monsters?|monstres?):|\d{1,3}[a-z]?:"
    r"|(?:\d{1,3}[a-z]?[.)] )?[A-ZÉ][A-ZÉ' -]{3,40}\.(?! [A-Z]{2})) "
)
# A room, if a block in brackets follows. "1. Grak: an orc chief" is none.
_NUMBERED_TITLE = re.compile(r"\d{1,3}[a-z]?[.)] [^.:;]{4,40}[.:] (?=[A-ZÉ\d])(?!\d+ ?(?i:hp|pv|hd|dv)\b)")
_ONLY_A_KIND = re.compile(r"(?i)lesser|intermediate|greater|young|adult|old|ancient|small|medium|large|huge")
_SMALL_WORDS = ("of", "the", "and", "or", "de", "du", "des", "la", "le", "o", "à", "en")
_AFTER_A_NAME = re.compile(
    r"(?i)(?: (?:who|that|which|are|is|with|in|on|at|as|like|from|armed|named|called|here|qui|avec|dans|comme|sur"
    r"|(?:lurk|wait|attack|stand|live|hide|sleep|sit|dwell)s?|(?-i:[a-z]{3,}ing(?= )))\b(?!-)|, (?=[a-z])).*"
)
_ARTICLE = r"(?:the|this|their|his|her|its|les?|la|des|leurs?)"
_OPENER = re.compile(
    rf"(?i)(?<![\w-])(?:{COUNT}(?! (?:feet|ft|foot|gp|pair|group|pack|band)\b)|{_ARTICLE})"
    r" (?=\w)"
)
_PROPER_NAME = re.compile(
    r"(?!(?:Here|Inside|There|Now|Then|However|Suddenly|Finally|Beyond|Within|Ici)\b)"
    r"((?:[A-ZÉ][\w'-]++ ?){1,3}(?:(?:the|le|la) \w+)?), (?:an?|the|une?|le|la) "
)
_IN_PASSING = re.compile(
    r"(?i)\b(?:as|like|than|in|on|at|into|from|behind|under|near|with|comme|dans|sur|avec) $"
)
_SECTIONS = [
    "stats",
    "statistics",
    "statblock",
    "combat",
    "description",
    "specialabilities",
    "abilities",
    "special",
    "specialattacks",
    "specialdefenses",
    "traits",
    "attacks",
    "actions",
    "notes",
    "tactics",
    "spells",
    "equipment",
    "statvalue",
    "attributevalue",
    "statisticvalue",
    "ataglance",
    "caracteristiques",
    "capacites",
    "capacitesspeciales",
]
_PLURALS = {
    "men": "man", "women": "woman", "mice": "mouse", "geese": "goose", "oxen": "ox", "children": "child",
    "chevaux": "cheval", "cyclopes": "cyclops", "succubi": "succubus", "fungi": "fungus", "larvae": "larva",
}  # fmt: skip
_ENDINGS = (
    (r"(?:ss|[^aeo]us|is|os|clops|atops|ours|vieux|eux|gris|gros|gas|\bas)$", r"\g<0>"),
    (r"\b((?:zomb|pix|nix|brown|faer|gen|kelp|mom|harp(?=ies-)|vampir(?=ies))ie)s$", r"\1"),
    (r"ies$", "y"),
    (r"(el|wol|dwar|hal|cal)ves$", r"\1f"),
    (r"(thie|wi|kni)ves$", r"\1f"),
    (r"(ch|sh|ss|[^a]x)es$", r"\1"),
    (r"(?<=[^o]\w)men$", "man"),
    (r"(eau)x$", r"\1"),
    (r"(\w\w)s$", r"\1"),
)

_OF_ITS_NEIGHBOUR = message("it has no heading of its own, and takes the name of the block above")


class Outline:
    """The headings of a document so far, by which each block is named."""

    def __init__(self) -> None:
        self._open: list[tuple[Line, list[str]]] = []
        """Each heading that is still in force, with the bullets under it that are for all its kinds."""
        self._title = ""

    def name(self, block: Block, lead: str, gap: list[Line]) -> tuple[list[Line], list[str]]:
        """Find a block's heading. Return the lines that are not about it, and the prose that is."""
        gap = gap[:]
        self._follow(gap)
        while gap and not lead and (is_section(gap[-1]) or only_class(gap[-1].text) or _is_aside(gap[-1])):
            block.remarks += [line.text.strip("()") for line in [gap.pop()] if not is_section(line)]
        if gap and not lead and block.in_lines and _names_columns(gap[-1].text):
            block.heading = gap.pop().text
        if lead and not (only_class(lead) and gap and is_title(gap[-1])):
            block.heading = _from_lead(lead, block)
            if self._open and _ONLY_A_KIND.fullmatch(block.heading):
                block.heading = f"{self._open[-1][0].text}, {block.heading}"
            return gap, []
        block.remarks += [lead] * bool(lead)
        place = _title_in(gap)
        if "name" in block.fields:
            own = place is not None and fold(gap[place].text) == fold(block.fields["name"])
            return (gap[:place], [line.text for line in gap[(place or 0) + 1 :]]) if own else (gap, [])
        if place is None and gap and not block.heading:
            block.heading = _from_lead(gap[-1].text.rstrip(" :(."), block, sure=False)
        if place is None:
            block.title = self._title
            block.doubts += [_OF_ITS_NEIGHBOUR] * bool(self._title and not block.heading)
            return gap, []
        block.line = gap[place].number
        between = gap[place + 1 :]
        if not gap[place].rank and any(len(line.text) > 40 or line.text.endswith(".") for line in between):
            block.doubts.append(message("the name is taken from the last short line above the block"))
        self._title, family = self._with_family(gap[place])
        block.title, block.heading = (self._title, block.heading) if block.heading else ("", self._title)
        if (
            not gap[place].rank
            and any(line.rank and not is_section(line) for line in gap[max(place - 1, 0) : place])
        ) or (not gap[place].rank and place and not block.title and is_title(gap[place - 1])):
            block.title = gap[place - 1].text
        return gap[:place], [*(squeezed(line.text) for line in gap[place + 1 :] if not line.rank), *family]

    def _follow(self, gap: list[Line]) -> None:
        bullets: list[str] = []
        for line in gap:
            if line.rank and not is_section(line):
                bullets = []
                self._open = [*(each for each in self._open if each[0].rank < line.rank), (line, bullets)]
            elif line.bullet and ":" in line.text[:40]:
                bullets.append(line.text)

    def _with_family(self, title: Line) -> tuple[str, list[str]]:
        """Name "Black" under the heading "Bear", and return what that heading says of all bears."""
        name = title.text.rstrip(":")
        above = [each for each in self._open if title.rank and each[0].rank < title.rank]
        if not above:
            return name, []
        family, bullets = above[-1][0].text, above[-1][1]
        shared = (words_of(family) & words_of(name)) or creature_of(family) == creature_of(name) != ""
        if shared or creature_of(family) in ("", "monster") or len(family.split()) > 3:
            return name, bullets if shared else []
        return (
            name
            if creature_of(name) and name.lower() != "giant"
            else f"{singular(family, french=False)}, {name}"
        ), bullets


def doubt_moved_headings(blocks: list[Block]) -> None:
    """Doubt every name of a book in which many blocks have no heading: theirs stand over other blocks."""
    in_lines = [each for each in blocks if each.in_lines and "name" not in each.fields]
    if 20 * sum(_OF_ITS_NEIGHBOUR in each.doubts for each in in_lines) > len(in_lines):
        doubt = message(
            "the name may be a neighbour's: this text has headings out of place, as a PDF's columns give"
        )
        for each in in_lines:
            each.doubts.append(doubt)


def is_section(line: Line) -> bool:
    """Tell a heading such as "Combat", which is within a creature's entry."""
    return len(line.text) < 30 and fold(line.text) in _SECTIONS


def _is_aside(line: Line) -> bool:
    """Tell a line in brackets, such as "(turned as type 3)", which says more of the name above it."""
    return bool(re.fullmatch(r"\([^()]{1,200}\)", line.text))


def _names_columns(text: str) -> bool:
    return "\t" in text and not re.search(r":\t|\.$", text) and not has_a_figure_field(text)


def _title_in(gap: list[Line]) -> int | None:
    """Return the place of the line that names the block below: the last heading, or a short line after it."""
    short = None
    for place in range(len(gap) - 1, max(len(gap) - 40, -1), -1):
        line = gap[place]
        if line.rank and not is_section(line):
            under = short == place + 1 and line.rank < 7 and not creature_of(gap[short].text)
            described = short == place + 1 and re.match(
                r"(?i)(?:small|medium|large|huge)\b.*,", gap[short].text
            )
            return place if short is None or described or (under and creature_of(line.text)) else short
        if short is None and is_title(line):
            short = place
    return short


def is_title(line: Line) -> bool:
    text = line.text.rstrip(":")
    if (
        line.bullet
        or has_a_figure_field(text)
        or len(text) > 100
        or is_section(line)
        or not any(map(str.isalpha, text))
    ):
        return False
    sentence = text.endswith((".", "!", "?", ",", ";")) and not text.isupper() and not text.istitle()
    labelled = (re.match(r"[^:]{1,25}:\s", text) or re.fullmatch("[a-z_]+:", line.text)) and not only_class(
        text.partition(":")[2]
    )
    return not (sentence or labelled or is_prose(text) or is_a_row(text) or re.search(r"\d ?\||\| ?\d", text))


def is_prose(text: str) -> bool:
    """Tell a sentence from a name."""
    if len(text) > 200:
        return True
    if len(text) < 12 or "\t" in text or text.isupper():
        return False
    bare = re.sub(r"\([^()]*\)|\[[^][]*\]|^\d+\w?\. ", "", CLASS_AND_LEVEL.sub("", text))
    words = bare.split()
    counted = re.search(rf"(?i)[a-z:.,] {COUNT} (?!hp\b|pv\b)[^\W\d]", bare) and not bare.istitle()
    return (
        bool(counted)
        or len(words) > 8
        or sum(word.islower() and word not in _SMALL_WORDS for word in words) > 3
    )


def _from_lead(lead: str, block: Block, *, sure: bool = True) -> str:
    """Return the name in the text that runs up to a block. What follows a name and a colon is of the block."""
    lead = squeezed(lead[-600:])
    room = block.in_brackets and _NUMBERED_TITLE.match(lead)
    lead = lead[room.end() :] if room and not only_class(lead[room.end() :]) else without_place(lead)
    if "hd" in block.fields and re.fullmatch(r"[^:;]{1,40}, \d+ ?HD", lead):
        return lead
    name, *clauses = split(lead, r"[:;|]|(?:,| -) (?=\d+ ?(?:hp|pv|HD|DV)\b)") or [""]
    if (found := CLASS_AND_LEVEL.search(name)) and (
        before := re.match(r"(.+?)(?:,| -| \((?![^()]*\))) ?", name[: found.start()])
    ):
        name, clauses = before[1], [*split(name[before.end() :].rstrip(")"), ",| - "), *clauses]
    if sure and (
        apposed := re.search(r"^(?:The|Their|His|Her|Le|La|Leur) [^,]+, ([A-ZÉ][\w' -]+), [a-z]", name)
    ):
        return apposed[1]
    in_a_sentence = (
        clauses
        and (is_prose(clauses[-1]) or _counts_creatures(clauses[-1]))
        and not any(map(only_class, clauses))
    )
    if sure and not is_prose(name) and not in_a_sentence:
        block.remarks[:0] = [each for clause in clauses for each in split(clause, ",")]
        return name
    *earlier, sentence = re.split(r"(?:(?<=[^\d][.!?:])|(?<=\w \d\.)|(?<=\w \d\d\.)) ", lead)
    block.unplayed += [each for each in (*earlier, sentence) if sure and may_hold_a_figure(each)]
    if sure and not is_prose(sentence):
        return sentence
    if proper := _PROPER_NAME.match(sentence):
        return proper[1]
    block.doubts.append(
        message('the name and number are taken from "{sentence}"', sentence=sentence[-MAX_NAME:])
    )
    return _named_in(sentence)


def without_place(text: str) -> str:
    """Take off the label of a room, such as `Room 2:` or `15. SHRINE.`."""
    found = _PLACE.match(text)
    return text[found.end() :] if found else text


def _counts_creatures(text: str) -> bool:
    return bool(re.match(rf"(?i)(?!an? |une? ){COUNT} [^\d]+$", text) and creature_of(text))


def _named_in(sentence: str) -> str:
    """Return the last phrase of a sentence that begins with a number or an article, and is not said in passing."""
    if named := re.search(r"\b(?:named|called|nommée?) ([A-ZÉ][\w'-]+(?: [A-Z][\w'-]+)?)", sentence):
        return named[1]
    starts = [each.start() for each in _OPENER.finditer(sentence)]
    main = [
        start
        for start in starts
        if not _IN_PASSING.search(sentence[:start]) or sentence.startswith(("leur", "their"), start)
    ]
    if not starts:
        return " ".join(sentence.split()[-3:])
    phrases = [_AFTER_A_NAME.sub("", sentence[start:]) for start in main or starts]
    phrase = next((each for each in phrases[::-1] if creature_of(each)), phrases[-1])
    return re.sub(rf"(?i)^{_ARTICLE} ", "", phrase)


def introduce(block: Block) -> None:
    """Settle a block's name and count."""
    count = ""
    if not block.name:
        block.name, count = _name_and_count(block.fields.get("name") or block.heading or block.title, block)
    block.name = in_ordinary_case(block.name.replace("*", "").strip(" ,;:._"))[:MAX_NAME].strip()
    if not fold(block.name):
        block.name = translated(message("Creature at line {line}", line=block.line))
        block.doubts.append(message("no name was found"))
    elif re.search(r"[:@{}=<>\\^~|]|^[^A-Za-zÉ]*\d[^ ]*(?: \(.*\))?$|^[(\[]|\[/", block.name):
        block.doubts.append(message("the name does not look like one"))
    _count(block, block.fields.get("count") or count)


def _name_and_count(heading: str, block: Block) -> tuple[str, str]:
    """Take apart `Zombies (4)`, `10 Hobgoblins [Advanced Troop]` or `1. 1-4 Skeletons`."""
    name = re.sub(r"^(?:\d{1,3}[a-z]?[.)]|and|with|plus|et) ", "", squeezed(heading)[:300])
    name = re.sub(
        r"(?i)(?<=\w) (?:(?:primary )?characteristics|stats|statistics|stat block)$| - room \d+\w?$", "", name
    )
    # "The Black Knight" keeps his article, and "The 9' tall ogre" does not.
    name = re.sub(rf"^(?i:{_ARTICLE}) (?:\d+' (?:tall|long) )?(?=[a-z\d])", "", name)
    if points := re.search(r"(?i) ?\((?:hp:? ([\d, x]+)|(\d+) hp)(?: each)?\)|,? (\d+) hp(?: each)?$", name):
        block.add("hp", "hp", points[1] or points[2] or points[3])
        name = name.replace(points[0], "")
    if (parts := re.fullmatch(r"(.+?) ?(?:[:,;]| -) (.+)", name)) and only_class(parts[2]):
        name = parts[1]
        block.remarks.append(parts[2])
    found = (
        re.search(rf" ?[(\[]x? ?({_ROLL}|\d{{1,9}})[)\]]", name)
        or re.match(rf"(?i)({COUNT})(?: ?x)? (?!HD\b|head(?:ed|s)?\b)(?=\w)", name)
        or re.search(r"(?: x ?|: )(\d{1,9})$", name)
    )
    return (name.replace(found[0], "", 1), found[1]) if found else (name, "")


def in_ordinary_case(name: str) -> str:
    """Return a name with its first letter a capital, and not all the others."""
    if name.isupper():
        name = re.sub(r"[^\W\d][\w']*", _capitalised, name)
    return name[:1].upper() + name[1:]


def _capitalised(word: re.Match[str]) -> str:
    if re.fullmatch(r"[IVX]{2,4}|HD|[A-Z]{1,2}\d+", word[0]):
        return word[0]
    small = word[0].lower() in _SMALL_WORDS or word.string[: word.start()][-1:].isdigit()
    return word[0].lower() if small else word[0].capitalize()


def singular(name: str, *, french: bool) -> str:
    """Return the name of one of several: "Giant rat", "Man-at-arms", "Loup géant"."""
    ends = re.search(r"(?i) ?[(\[,]|[ -](?:of|at|in|with|de|des|du|à|en)[ -]| d'|$", name)
    assert ends
    head, rest = name[: ends.start()], name[ends.start() :]
    # In French, adjectives agree.
    words = re.split(r"([ -])", head)
    french = french or (len(words) > 2 and words[0].endswith(("s", "x")) and words[-1].endswith(("s", "x")))
    for place in range(0, len(words), 2) if french else [len(words) - 1]:
        words[place] = _one(words[place], french=french)
    return "".join(words) + rest


def _one(word: str, *, french: bool) -> str:
    if known := _PLURALS.get(word.lower()):
        return word[0] + known[1:]
    for ending, one in _ENDINGS:
        if re.search(ending, word, re.IGNORECASE) and not (french and "es$" in ending):
            return re.sub(ending, one, word, flags=re.IGNORECASE)
    return word


def _in_words(stated: str) -> int:
    """Read `twenty-four`, `half a dozen` or `quatre-vingt-dix`. It is 0 if the text is no number in words."""
    if not stated[:1].isalpha() or not re.fullmatch(COUNT, stated := stated.lower()):
        return 0
    number = 0
    for word in re.findall(r"\w+", re.sub("quatre.vingts?", "eighty", stated).replace("cents", "cent")):
        number = max(number, 1) * _TIMES[word] if word in _TIMES else number + _NUMBERS.get(word, 0)
    return max(number // 2 if stated.startswith("half") else number, 1)


def _count(block: Block, stated: str) -> None:
    """Set the count. A number that is to be rolled leaves it open, and is kept as a note."""
    stated, appearing = squeezed(stated), squeezed(block.fields.get("appearing", ""))
    if appearing.isdecimal() and not stated and len(appearing) < 5 and 0 < int(appearing) <= MAX_COPIES:
        stated, appearing = appearing, ""
    with suppress(ValueError):
        block.count = _in_words(stated) or int(re.sub(r"[, ](?=\d{3}$)", "", stated))
    if block.count is not None and block.count > MAX_COPIES:
        raise ValueError(message("a count is from 1 to {most:,}, not {text}", most=MAX_COPIES, text=stated))
    if stated and (block.count or 0) < 1:
        # A book's or a table's "Number 1-4" is the number appearing.
        if not ("count" in block.fields and re.search(r"\d[-d]\d|^[-0]$", stated)):
            block.doubts.append(
                message('the number "{text}" is not a count, and is kept as a note', text=shortened(stated))
            )
        appearing, block.count = stated, None
    if appearing:
        block.add("noted", "No. appearing", appearing)
