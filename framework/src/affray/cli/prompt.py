"""The prompt of `affray play`."""

import sys
from collections.abc import Iterator
from itertools import count, islice
from shutil import get_terminal_size

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.styles import Style

from affray.cli.output import print_error, print_text, print_told, safe
from affray.cli.screen import print_outlook, print_question, print_status, timeline
from affray.errors import AffrayError
from affray.messages import agreeing, joined, message, placed, translated
from affray.table.commands.completion import completions
from affray.table.commands.words import verb_called
from affray.table.fight import Fight
from affray.table.files.text import MAX_FILE, decoded
from affray.table.reply import Reply
from affray.table.views.documents import CombatantStatus, Status
from affray.table.views.narration import OutputLine
from affray.table.views.posts import headline
from affray.vocabulary import by_spelling, fold, typed_word

PROMPT_LINES: dict[str, str] = {
    typed_word("status"): message("Show everybody in full."),
    typed_word("detail"): message("Tell the last line again, with every attack and roll."),
    typed_word("log"): message("Tell the whole fight."),
    typed_word("quit"): message("Leave. The fight is kept."),
}
STYLE = Style.from_dict(
    {
        "bottom-toolbar": "noreverse",
        "title": "bold reverse",
        "side": "bold",
        "hurt": "ansiyellow",
        "out": "ansibrightblack",
    }
)
MAX_ROWS_A_SIDE = 3


class _LineCompleter(Completer):
    def __init__(self, fight: Fight) -> None:
        self.fight = fight

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor
        try:
            offers = completions(self.fight.load(), text)
        except AffrayError:
            offers = []
        offers += [
            (translated(line), meaning, len(text))
            for line, meaning in PROMPT_LINES.items()
            if fold(translated(line)).startswith(fold(text))
        ]
        for word, meaning, length in offers:
            yield Completion(word, -length, display_meta=safe(meaning))


def play(fight: Fight) -> None:
    """Take lines until the game master leaves. If they come from a file or a pipe, fail should any be refused."""
    if (refused := _take_lines(fight)) and not sys.stdin.isatty():
        raise AffrayError(
            message("Refused, and so not done: {lines:?line|lines} {lines} of the input.", lines=refused)
        )


def _take_lines(fight: Fight) -> list[int]:
    status, last, refused = fight.status(), Reply([]), list[int]()
    print_status(status)
    print_text(
        message('Enter goes on, or rolls the die that is asked for. Tab completes. "help" lists the lines.')
    )
    session = _session(fight) if sys.stdin.isatty() and sys.stdout.isatty() else None
    lines = _input_lines()
    for number in count(1):
        try:
            line = (
                session.prompt(_prompt_text(status), bottom_toolbar=_toolbar(status))
                if session
                else next(lines)
            )
        except KeyboardInterrupt:
            continue
        except (EOFError, StopIteration):
            break
        word, over = (
            by_spelling(PROMPT_LINES).get(fold(line)) or verb_called(line) or line.strip(),
            status["over"],
        )
        if word in ("quit", "exit"):
            break
        try:
            if word == "status":
                print_status(fight.status())
            elif word in ("detail", "log"):
                print_told((last if word == "detail" else fight.log()).told())
            else:
                waiting = status["waiting_for"]
                last = fight.do(line if word else "roll" if waiting and waiting["kind"] == "dice" else "next")
                print_told(last.told(summed=True))
                print_outlook(fight.status(), last)
                if word == "help":
                    print_told(
                        OutputLine("note", f"{translated(line):32}" + meaning)
                        for line, meaning in PROMPT_LINES.items()
                    )
            status = fight.status()
            if status["over"] and not over:
                print_status(status)
            elif word != "status":
                print_question(status, in_prompt=session is not None)
        except AffrayError as error:
            print_error(error)
            refused.append(number)
    return refused


def _input_lines() -> Iterator[str]:
    """Yield the lines of a file, or those of a pipe as they come."""
    if sys.stdin.isatty():
        yield from sys.stdin
        return
    source = sys.stdin.buffer
    for data in [source.read(MAX_FILE + 1)] if source.seekable() else source:
        yield from decoded(data, message("standard input")).splitlines()
        sys.stdout.flush()


def _session(fight: Fight) -> PromptSession[str]:
    with fight.history.reading():
        lines = [link.command.line for link in islice(fight.history.story(), 200) if link.previous]
    return PromptSession(
        history=InMemoryHistory(lines[::-1]),
        completer=_LineCompleter(fight),
        complete_while_typing=False,
        reserve_space_for_menu=5,
        style=STYLE,
    )


def _prompt_text(status: Status) -> str:
    wait = status["waiting_for"]
    if wait and wait["kind"] == "dice":
        purpose = wait["about"] + f" ({safe(wait['against'])})" if wait["against"] else wait["about"]
        return safe(joined([wait["who"], purpose, wait["dice"]]) + "> ")
    return safe(wait["who"] + "> ") if wait else "> "


def _toolbar(status: Status) -> StyleAndTextTuples:
    """Show the fight in a few rows: each side's health, who has yet to give orders, and what is to come."""
    width = get_terminal_size().columns - 1
    title = placed(status["name"], headline(status))
    if status["awaiting_orders"]:
        title += " · " + message("no order yet: {names:, }", names=status["awaiting_orders"])
    bar: StyleAndTextTuples = [("class:title", f" {safe(title)} "[:width].ljust(width))]
    for side in dict.fromkeys(who["side"] for who in status["combatants"]):
        members = [who for who in status["combatants"] if who["side"] == side]
        label = f"{side} {sum(who['standing'] for who in members)}/{len(members)}:"
        bar.append(("class:side", safe(f"\n{label}")))
        column, rows = len(label), 1
        for place, who in enumerate(sorted(members, key=lambda who: not who["standing"])):
            style, text = _toolbar_entry(who)
            if column + len(text) > width - 8:
                if rows == MAX_ROWS_A_SIDE:
                    bar.append(("class:out", f"  +{len(members) - place}"))
                    break
                bar.append(("", "\n"))
                column, rows = 0, rows + 1
            bar.append((style, safe(text)))
            column += len(text)
    due = [line.text for line in timeline(status) if line.style == "event" and not line.text.endswith("·")]
    if due:
        coming = message("next: {steps}", steps=" | ".join(" ".join(each.split()) for each in due))
        bar.append(("class:out", f"\n{safe(coming)}"[: 2 * width]))
    return bar


def _toolbar_entry(who: CombatantStatus) -> tuple[str, str]:
    """Return the style and the translated text for one combatant."""
    if not who["standing"]:
        return "class:out", f"  {who['name']} {translated(who['fate'])}"
    gauge, hurt = next((each for each in who["gauges"] if each["out_of"]), None), who["health"] != "unhurt"
    looks = translated(who["health"])
    health = f" {gauge['value']}/{gauge['out_of']}" if gauge else f" {looks}" * hurt
    marks = [*who["conditions"], *[agreeing(message("hidden"), who["name"])] * who["hidden"]]
    return "class:hurt" * hurt, f"  {who['name']}{health}" + f" ({translated(joined(marks))})" * bool(marks)
