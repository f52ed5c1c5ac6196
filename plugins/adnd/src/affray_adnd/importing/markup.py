"""A line of Markdown, HTML, BBCode or plain text, without its marks but with what they said of it."""

import html
import re
from collections.abc import Sequence
from typing import NamedTuple

from affray_adnd.importing.blocks import evened
from affray_adnd.stat_block import plain

BOLD = 7
"""The rank of a line that is all bold, below Markdown's six ranks of heading."""

# Where a line end has been added, and where one has been taken out. No evened text has these characters.
_ADDED, _TAKEN = "\x1e", "\x1d"
_LEADING = re.compile(
    r"\s{0,40}(?:>\s{0,2}){0,3}(?:(#{1,6})\s(?!(?i:at|of|ap|enc))|(#{1,6})\s"
    # A wrapped line may begin with the sign of a figure: "+ 1; hp 19".
    r"|(?![-+] [\d-]+[;,)])([-*+•▶►◦▪])\s(?:\[[ xX]\]\s)?|\[![\w-]{1,20}\][+-]?\s?)?"
)
_ALL_BOLD = re.compile(r"(\*\*|__)[^*_]{2,80}\1:?")
_LINK = re.compile(r"!\[[^]\[]{0,200}\]\([^)]{0,300}\)|\[\[(?:[^]\[]{0,99}[|/](?!\d))?([^]\[]{1,99})\]\]")
_TARGET = re.compile(
    r"(?:@\w{1,20}\[[^]\[]{0,200}\]\{([^{}]{0,99})\})|\[([^]\[]{1,200})\]\((?![\d ])[^)]{0,300}\)"
)
_BBCODE = re.compile(
    r"\[(?:/?(?:[ius]|quote|code|list|size|colou?r|font|url|center|spoiler|indent)(?:[= ][^]\[\n]{0,200})?)\]|"
    r"\[/?(?:QUOTE|CODE|LIST|SIZE|COLOR|FONT|URL|CENTER|SPOILER|INDENT|I|U)(?:[= ][^]\[\n]{0,200})?\]"
)
_ELEMENTS = (
    "[abipqsu]|em|strong|span|div|h[1-6r]|[oud]l|li|d[dt]|t(?:able|head|body|foot|itle|[dhrt])|col(?:group)?|img|su[bp]"
    "|section|font|nobr|wbr|small|big|center|caption|fig(?:ure|caption)|blockquote|pre|code|abbr|mark|cite|article"
    "|aside|header|footer|main|nav|details|summary|label|button|input|form|html|body|meta|link|!doctype"
)
_OTHER_TAGS = re.compile(rf"(?i)</?(?:{_ELEMENTS})(?:[\s/][^<>]{{0,2000}})?>")
_BREAK = re.compile(r"(?i)<br ?/?>")
_UNSEEN = re.compile(r"(?is)<(script|style|head|svg)\b[^<>]{0,400}>(?:(?!<\1\b).)*?</\1>")


class Line(NamedTuple):
    """One line, or several that were wrapped."""

    number: int
    text: str
    apart: bool = False
    """An empty line comes before it."""
    rank: int = 0
    """That of a heading, from 1 for the highest. Any other line has 0."""
    bullet: bool = False


def line_of(number: int, text: str, *, apart: bool) -> Line:
    """Read a line's marks."""
    marks = _LEADING.match(text)
    assert marks
    # "# of Attacks: 2" is no heading, but "# Ape" is.
    if marks[2] and re.search(r"[\d:]", text):
        return Line(number, unmarked(text), apart)
    text = text[marks.end() :].rstrip(" \t\\")
    rank = len(marks[1] or marks[2] or "") or (BOLD if _ALL_BOLD.fullmatch(text) else 0)
    return Line(number, unmarked(text.rstrip("# ") if rank else text), apart, rank, bool(marks[3]))


def unmarked(text: str) -> str:
    """Take off links and emphasis, even out dashes and quotes, and make a tab of each wide space."""
    if "[" in text:
        text = _TARGET.sub(r"\1\2", _LINK.sub(r"\1", text))
    if " · " in text or " • " in text:
        text = re.sub(r" [·•] ", "; ", text)
    if "~~" in text or "==" in text or " ^" in text:
        # A figure that is struck out gives way to the one after it.
        text = re.sub(r"~~[\d+d-]{1,9}~~ ?(?=-?\d)|~~|(?<!=)==(?!=)| \^[\w-]{1,40}$", "", text)
    if "**" in text:
        text = re.sub(r"(?<=[^\W\d]{2})\*\*(?=\w)(?!s\b)", " ", text)
    if "`" in text:
        text = re.sub(r"`dice: ?([^`]{1,40})`", r"\1", text)
        text = re.sub(r"(?<=\d)`", "'", text).replace("`", "") if text[0] != "`" else text.replace("`", "")
    if "\\" in text:
        text = re.sub(r"\\(?=[][*+#_.()-])", "", text)
    text = plain(text).replace("__", "")
    if "*" in text or "_" in text:
        text = re.sub(r"(?<![\w*])[*_](\(?[^\W\d][^*_]{0,200})[*_](?!\w)", r"\1", text)
    return (re.sub(r"[ \t]{2,}", "\t", text) if "  " in text or "\t" in text else text).strip()


def without_html(text: str) -> tuple[str, Sequence[int]]:
    """Turn HTML and BBCode into lines with Markdown's marks. Also return the number that each line had."""
    if "[/" in text:
        text = _BBCODE.sub("", re.sub(r"\[/?[bB]\]", "**", text)).replace("[*]", "- ")
    if "<" in text:
        text = _UNSEEN.sub(lambda found: "\n" * found[0].count("\n"), text)
        # Within a row, a break is only where a cell was wrapped.
        text = re.sub(r"(?im)^(?=.*<br)(?:[^|\t\n]*+[|\t]){3}.*", lambda row: _BREAK.sub(" ", row[0]), text)
        text = re.sub(r"(?i)<h([1-6])\b[^<>]{0,200}>", lambda found: "#" * int(found[1]) + " ", text)
        text = re.sub(
            r"(?i):?</dt>\s{0,200}<dd\b[^<>]{0,200}>",
            lambda found: _TAKEN * found[0].count("\n") + ": ",
            text,
        )
        text = re.sub(r"(?i)<li\b[^<>]{0,200}>", "- ", text)
        text = re.sub(r"(?i)(?:</t[dh]>\s{0,200})?(?:<t[dh]\b[^<>]{0,200}>|</tr>)", _between_cells, text)
        text = re.sub(
            r"(?i)(?:</(?:p|h[1-6]|li|div|dd|caption)>|<br ?/?>)(?![ \t]{0,9}\n|[^\n\x1e]{0,400}\|)",
            _ADDED,
            text,
        )
        text = _OTHER_TAGS.sub(lambda tag: _TAKEN * tag[0].count("\n"), _BREAK.sub(" ", text))
    if "&" in text:
        text = re.sub(r"&#?\w{1,30};", lambda found: evened(html.unescape(found[0])).replace("\n", " "), text)
    if _ADDED not in text and _TAKEN not in text:
        return text, range(1, len(text) + 2)
    numbers, number = [1], 1
    for mark in re.findall(f"[\n{_ADDED}{_TAKEN}]", text):
        number += mark != _ADDED
        numbers += [number] * (mark != _TAKEN)
    return text.replace(_ADDED, "\n").replace(_TAKEN, ""), numbers


def _between_cells(found: re.Match[str]) -> str:
    ends_row = found[0].lower().endswith("</tr>")
    return _TAKEN * found[0].count("\n") + (f" |{_ADDED}" if ends_row else "| ")
