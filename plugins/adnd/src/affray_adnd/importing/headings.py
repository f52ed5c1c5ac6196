"""What stands before a stat block: a name, how many there are, and perhaps whom they are like."""

import re
from contextlib import suppress

from affray import fold, message, translated
from affray_adnd.importing.blocks import MAX_NAME, Block, squeezed
from affray_adnd.importing.characters import CLASS_AND_LEVEL, only_class
from affray_adnd.notation import MAX_COPIES

REFERENCE = re.compile(
    r"(?:stat(?:istic)?s|otherwise) (?:are )?(?:as(?: for| per)?|same as) (?:an? |the )?([^\W\d][\w' -]{0,60})",
    re.I,
)

_ENGLISH = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_FRENCH = "un deux trois quatre cinq six sept huit neuf dix onze douze"
_NUMBERS = {word: n for words in (_ENGLISH, _FRENCH) for n, word in enumerate(words.split(), 1)}
_NUMBERS |= {
    "seventeen": 17,
    "eighteen": 18,
    "nineteen": 19,
    "twenty": 20,
    "thirty": 30,
    "a": 1,
    "an": 1,
    "une": 1,
}
_ROLL = r"\d{1,4} ?[-d] ?\d{1,4}(?:\+\d{1,3})?"
_COUNT = rf"(?:{_ROLL}|\d{{1,9}}|{'|'.join(_NUMBERS)})"
_SMALL_WORDS = ("of", "the", "and", "or", "de", "du", "des", "la", "le", "o")
_AFTER_A_NAME = (
    r" (?:who|that|which|are|is|with|in|on|at|armed|guards?|lurks?|waits?|attacks?|stands?|qui)\b.*"
)


def heading_in(gap: str, block: Block) -> None:
    """Find a block's heading in the text before it."""
    gap = gap[-1500:]
    lines = [line.strip(' \t;,.:(["-|').lstrip(")]. ") for line in gap.split("\n")]
    wrapped = len(lines) > 1 and lines[-2] and not gap.endswith("\n") and not lines[-1][:1].isupper()
    if wrapped and (lines[-1][:1].islower() or not lines[-1]):
        lines[-2:] = [f"{lines[-2]} {lines[-1]}".strip()]
    same_line = bool(lines[-1])
    lines = [line for line in lines if any(map(str.isalpha, line))]
    while lines and (only_class(lines[-1]) or re.match(r"[^:]{1,20}:\s", lines[-1])) and len(lines) > 1:
        if same_line and not only_class(lines[-1]):
            break
        block.remarks.append(lines.pop())
        same_line = False
    if not lines:
        return
    titles = [line for line in lines if not _is_prose(line)]
    if not _is_prose(lines[-1]):
        block.heading, block.title = lines[-1], titles[-2] if len(titles) > 1 else ""
    elif titles and not same_line:
        block.heading = titles[-1]
        block.doubts.append(message("the name is taken from the last short line above the block"))
    else:
        sentence = re.split(r"(?<=[^\d][.!?:]) ", squeezed(lines[-1]))[-1]
        block.heading = _named_in(sentence) if _is_prose(sentence) else sentence
        block.doubts.append(
            message('the name and number are taken from "{sentence}"', sentence=sentence[-MAX_NAME:])
        )


def _is_prose(line: str) -> bool:
    bare = re.sub(r"\([^()]*\)|\[[^][]*\]|^\d+\w?\. ", "", CLASS_AND_LEVEL.sub("", line))
    words = bare.split()
    if "\t" in line or line.isupper():
        return False
    counted = re.search(rf"(?i)[a-z:.] {_COUNT} [^\W\d]", bare) and not bare.istitle()
    return bool(counted) or len(words) > 8 or sum(word.islower() for word in words) > 3


def _named_in(sentence: str) -> str:
    """Return the last of a sentence's phrases that begins with a number or an article."""
    for opener in (rf"{_COUNT}(?! (?:feet|ft|foot|gp)\b)", "the|their|his|her|its|les?|la|leur"):
        if starts := list(re.finditer(rf"(?i)(?<![\w-])(?:{opener}) (?=\w)", sentence)):
            phrase = sentence[starts[-1].start() :]
            if len(phrase.split()) <= 8 or "the|" in opener:
                return re.sub(rf"(?i)^(?:the|their|his|her|its) |{_AFTER_A_NAME}", "", phrase)
    return " ".join(sentence.split()[-3:])


def _name_and_count(heading: str, block: Block) -> tuple[str, str]:
    """Take apart `Zombies (4)`, `10 Hobgoblins [Advanced Troop]` or `1. 1-4 Skeletons`."""
    name = re.sub(r"^(?:\d{1,3}[a-z]?[.)]|and|with|plus|et) ", "", squeezed(heading)[:300])
    if points := re.search(r"(?i) ?\((?:hp:? ([\d, x]+)|(\d+) hp)(?: each)?\)|,? (\d+) hp(?: each)?$", name):
        block.fields.setdefault("hp", points[1] or points[2] or points[3])
        name = name.replace(points[0], "")
    if (parts := re.fullmatch(r"(.+?) ?(?:[:,;]| -) (.+)", name)) and only_class(parts[2]):
        name = parts[1]
        block.remarks.append(parts[2])
    found = (
        re.search(rf" ?[(\[]x? ?({_ROLL}|\d{{1,9}})[)\]]", name)
        or re.match(rf"(?i)({_COUNT})(?: ?x)? (?!HD\b|headed\b)(?=\w)", name)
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


class Bestiary:
    """The blocks met so far, for those that refer back to one."""

    def __init__(self) -> None:
        self._known: dict[str, Block] = {}

    def introduce(self, block: Block) -> None:
        """Settle a block's name and count, and fill it in from any block that it refers to."""
        count = ""
        if not block.name:
            block.name, count = _name_and_count(block.fields.get("name") or block.heading, block)
        block.name = in_ordinary_case(block.name.strip(" ,;:.*_"))[:MAX_NAME].strip()
        if not fold(block.name):
            block.name = translated(message("Creature at line {line}", line=block.line))
            block.doubts.append(message("no name was found"))
        _count(block, block.fields.get("count") or count)
        self._fill_in(block)
        self._known[_kind(block.name)] = block

    def _fill_in(self, block: Block) -> None:
        said = (REFERENCE.search(each) for each in (*block.remarks, block.fields.get("special", "")))
        like = block.name if "like" in block.fields else next((each[1] for each in said if each), "")
        if not like:
            return
        if model := self._known.get(_kind(like)):
            own = ("name", "count", "appearing", "hp")
            block.fields = {key: text for key, text in model.fields.items() if key not in own} | block.fields
            block.doubts.append(
                message(
                    "its other figures are those of {name}, at line {line}", name=model.name, line=model.line
                )
            )
        elif "ac" not in block.fields or not {"attacks", "damage"} & set(block.fields):
            raise ValueError(
                message('it needs the figures of "{name}", and no block above has that name', name=like)
            )


def _kind(name: str) -> str:
    return fold(re.sub(r"\(.*", "", name)).removesuffix("s")


def _count(block: Block, stated: str) -> None:
    """Set the count. A number that is to be rolled leaves it open, and is kept as a note."""
    stated, appearing = squeezed(stated), squeezed(block.fields.get("appearing", ""))
    if appearing and not stated and appearing.isdecimal():
        stated, appearing = appearing, ""
    with suppress(ValueError):
        block.count = _NUMBERS.get(stated.lower()) or int(re.sub(r"[, ](?=\d{3}$)", "", stated))
    if block.count is not None and not 1 <= block.count <= MAX_COPIES:
        raise ValueError(message("a count is from 1 to {most:,}, not {text}", most=MAX_COPIES, text=stated))
    if stated and block.count is None:
        block.doubts.append(message('the number "{text}" is not a count, and is kept as a note', text=stated))
        appearing = stated
    if appearing:
        block.add("noted", "No. appearing", appearing)
