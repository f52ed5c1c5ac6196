"""Narration for a forum or a chat. Whatever users wrote stays text there: no markup, no link, no mention."""

import re
from collections.abc import Iterable
from typing import Literal

from affray.messages import joined, message, placed, translated
from affray.table.views.documents import Progress, Status
from affray.table.views.narration import INDENTS, OutputLine, plain, with_aside

Format = Literal["text", "markdown", "bbcode"]

DISCORD_LIMIT = 2_000
NO_PLAYERS = message(
    "The players' side is not known, so they are shown nobody's numbers. Say which it is: players SIDE."
)

_ZERO_WIDTH = "\u200b"
_MARKDOWN_SIGNS = re.compile(r"[\\`*_~|<>\[\]#&]|^[-+=]|(?<=^\d)\.|(?<=^\d\d)\.|(?<=:)(?=\w+:)")
_BRACKETS = str.maketrans("[]<>", "［］‹›")
_MARKDOWN = {"round": "\n**{}**", "when": "\n*{}*", "note": "\n**{}**", "event": "- {}", "roll": "  - {}"}
_BBCODE = {
    "round": "\n[b]{}[/b]",
    "when": "[i]{}[/i]",
    "note": "\n[b]{}[/b]",
    "event": "{}",
    "roll": "[i]{}[/i]",
}


def _inert(text: str) -> str:
    """Break what chats and forums turn into mentions and links of their own accord."""
    return re.sub(
        r"(@|:(?=//)|\bwww(?=\.))",
        rf"\1{_ZERO_WIDTH}",
        " ".join(translated(text).split()),
        flags=re.IGNORECASE,
    )


def written(lines: Iterable[OutputLine], form: Format) -> str:
    """Write narration in a format."""
    if form == "text":
        return plain(line._replace(text=_inert(line.text), aside=_inert(line.aside)) for line in lines)
    posts = []
    for line in lines:
        style, text = line.style, _inert(with_aside(line))
        if form == "markdown":
            text = _MARKDOWN_SIGNS.sub(lambda sign: f"\\{sign[0]}" if sign[0] else _ZERO_WIDTH, text)
        templates = _MARKDOWN if form == "markdown" else _BBCODE
        template = templates.get(style, templates["roll" if INDENTS[style] > INDENTS["event"] else "event"])
        posts.append(template.format(text if form == "markdown" else text.translate(_BRACKETS)))
    return "\n".join(posts).strip()


def in_parts(text: str, limit: int = DISCORD_LIMIT) -> list[str]:
    """Split a post between lines, or within an overlong one, into parts that a chat accepts."""
    parts = [""]
    # A line is kept whole if it fits, and else a word is. No escape is cut in two.
    for line in text.split("\n"):
        words = [line] if _length(line) <= limit else re.findall(rf"(?:\\.|\S){{1,{limit // 4}}} ?| ", line)
        for place, word in enumerate(words):
            longer = (parts[-1] + ("" if place else "\n") + word).lstrip("\n")
            parts[-1:] = [longer] if _length(longer) <= limit else [parts[-1], word]
    return [part.rstrip() for part in parts if part.strip()]


def _length(text: str) -> int:
    """Count as a chat does, for which an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def standings(status: Status) -> list[OutputLine]:
    """Say where everybody stands, and who has yet to post. Give it the players' status."""
    lines = [OutputLine("note", placed(status["name"], headline(status)))]
    apart = not status["over"] and len({who["position"] for who in status["combatants"]}) > 1
    for who in status["combatants"]:
        gauges = [
            f"{each['value']}{'/' + str(each['out_of']) if each['out_of'] else ''} " + each["name"]
            for each in who["gauges"]
        ]
        looks = [] if gauges and who["standing"] and who["health"] == "unhurt" else [who["health"]]
        place = [message("at {metres:g} m", metres=who["position"])] if apart and who["standing"] else []
        facts = joined([*gauges, *looks, *who["conditions"], *place])
        lines.append(OutputLine("event", placed(f"{who['name']} ({who['side']})", facts)))
    if status["awaiting_orders"]:
        lines.append(
            OutputLine("note", message("Yet to give orders: {who:, }", who=status["awaiting_orders"]))
        )
    if status["waiting_for"]:
        lines.append(OutputLine("note", status["waiting_for"]["text"]))
    return lines


def headline(status: Progress) -> str:
    """Say in a few words how a fight stands."""
    minutes, seconds = divmod(status["seconds"], 60)
    if not status["over"]:
        told = message("round {round}" if status["round"] else "ready for round 1", round=status["round"])
    else:
        ending = {"side": status["winner"], "round": max(status["round"], 1)}
        told = message(
            "won by {side} in round {round}" if status["winner"] else "drawn in round {round}", **ending
        )
        spent = [message("{number} min", number=minutes)] * bool(minutes) + [
            message("{number} s", number=seconds)
        ] * bool(seconds)
        told = message("{outcome}, after {time: }", outcome=told, time=spent) if spent else told
    return message("{state} (a rehearsal)", state=told) if status.get("rehearsal") else told
