"""What may come next on a line."""

from collections.abc import Iterator

from affray.errors import AffrayError
from affray.messages import message
from affray.spelling import fold
from affray.table.commands.lines import LINES, lines_of
from affray.table.commands.menu import choices_of, legal_actions, offered_words, possible_targets
from affray.table.commands.names import Names, phrases
from affray.table.commands.verbs import as_typed, read_shorthand, read_verb, verbs
from affray.table.commands.words import HIT, MISS, verb_called
from affray.table.loaded_fight import LoadedFight
from affray.vocabulary import translations, typed_word

_BEFORE_AN_ORDER = ("now", "secretly", "force")
_BEFORE_A_NAME = (
    "hurt",
    "heal",
    "mark",
    "unmark",
    "set",
    "give",
    "take",
    "remove",
    "side",
    "hide",
    "reveal",
    "orders",
    "rolls",
    "why",
    "help",
)
_ENDINGS = {
    "next": [typed_word("round")],
    "auto": [typed_word("carefully")],
    "orders": [typed_word("person"), typed_word("tactic")],
    "rolls": [typed_word("real"), typed_word("auto")],
}


def completions(loaded: LoadedFight, text: str) -> list[tuple[str, str, int]]:
    """Return what may be typed next, each with a word of help and the number of characters that it replaces."""
    words = text.split()
    # A name of several words is completed whole, from where it began.
    for begun in range(0 if text[-1:].isspace() or not words else 1, min(len(words), 4) + 1):
        before, typed = words[: len(words) - begun], " ".join(words[len(words) - begun :])
        try:
            offers = _begun(list(_offers(loaded, before)), fold(typed))
        except AffrayError:
            continue
        if offers:
            length = len(text) - len(" ".join(before) + " " * bool(before)) if begun else 0
            return [(word, meaning, length) for word, meaning in dict(offers).items()]
    return []


def _begun(offers: list[tuple[str, str]], begun: str) -> list[tuple[str, str]]:
    """Keep the offers that have been begun: in the reader's language or, failing that, in any."""
    own = [(as_typed(word), meaning) for word, meaning in offers]
    others = ((each, meaning) for word, meaning in offers for each in (word[:], *translations(word)))
    return [each for each in own if fold(each[0]).startswith(begun)] or [
        each for each in others if fold(each[0]).startswith(begun)
    ]


def _offers(loaded: LoadedFight, words: list[str]) -> Iterator[tuple[str, str]]:
    names, wait = Names(loaded.state), loaded.waiting
    people = [(name, who.side.name) for name, who in names.people.items()]
    groups = [
        (name, message("all of them"))
        for name, members in (names.groups | names.sides).items()
        if len(members) > 1
    ]
    if not words:
        yield from ((choice, message("answer")) for choice in (wait.question.choices if wait else ()))
        yield from ((verb, line.meaning) for verb, line in lines_of(loaded).items())
    while words and (verb_called(words[0]) in _BEFORE_AN_ORDER or words[0] in HIT or words[0] in MISS):
        if [*map(verb_called, words)] == ["force"]:
            yield from ((HIT.shown, ""), (MISS.shown, ""))
            return
        words = words[1:]
    verb = verb_called(words[0]) if words else ""
    if not words or (verb in _BEFORE_A_NAME and len(words) == 1):
        yield from (*people, *groups)
        return
    actors, rest = next(
        ((found, rest) for phrase, rest in phrases(words[verb in LINES :]) if (found := names.some(phrase))),
        ([], ()),
    )
    if verb in LINES:
        yield from (
            (ending, "")
            for ending in _ENDINGS.get(verb, ())
            if not rest and bool(actors) == (verb in _BEFORE_A_NAME)
        )
        if actors and not rest and verb in ("mark", "unmark", "set"):
            tracks = [
                track
                for track in loaded.scene.rulebook.tracks_of(actors[0].system)
                if track.condition != (verb == "set")
            ]
            yield from (
                (track.name, "") for track in tracks if verb != "unmark" or loaded.ctx.has(actors[0], track)
            )
    elif actors and not rest:
        yield from legal_actions(loaded, actors[0])
    elif actors:
        who = actors[0]
        short = read_shorthand(loaded, who, rest)
        name, _ = (short[0].name, ()) if short else read_verb(verbs(loaded, who), rest) or ("", ())
        if action := loaded.scene.rulebook.actions[who.system].get(name):
            yield from ((word, action.label(option)) for word, (option, _) in choices_of(action, who).items())
            offered = offered_words(loaded, who, action)
            yield from ((word, heading) for heading, some in offered.items() for word in some)
            targets = possible_targets(loaded, who, "anyone" if offered else action.aim)
            yield from ((other.name, other.side.name) for other in targets)
