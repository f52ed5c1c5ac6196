"""Tells in one sentence what is the same for several combatants, and shows like dice as one handful."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from affray.engine.contexts.events import Event, RollRecord
from affray.messages import filled, listed, parsed


def folded(events: Iterable[Event], *, brief: bool) -> Iterator[Event]:
    """Return the events with like ones in one. Only a `brief` telling gives up their asides for that."""

    def run_of(event: Event) -> object:
        has_aside = not brief and event["aside"] and filled(event["aside"], event["values"])
        foldable = not event["template"] or ("several" in event and not has_aside)
        return (event["round"], event["when"], event["secret"]) if foldable else id(event)

    told = _in_lists(_said_once(_added_up(events))) if brief else _added_up(events)
    for _, run in groupby(told, run_of):
        for event in _together(list(run)):
            yield event | {"rolls": [_handful(list(like)) for _, like in groupby(event["rolls"], _alike)]}


def _added_up(events: Iterable[Event]) -> Iterator[Event]:
    """Tell as one the like events that differ only in figures which add up, such as a unit's blows on a hero."""

    def totalled(event: Event) -> list[str]:
        return [name for name in event.get("adds_up", ()) if isinstance(event["values"].get(name), int)]

    def gist(event: Event) -> object:
        if not (names := totalled(event)):
            return object()
        rest = [
            event["values"].get(name)
            for _, name, _, _ in parsed(event["template"])
            if name and name not in names
        ]
        return event["round"], event["beat"], event["secret"], event["kind"], names, rest

    for _, found in groupby(events, gist):
        *before, last = like = list(found)
        if before:
            totals = {name: sum(each["values"][name] for each in like) for name in totalled(last)}
            rolls = [roll for each in like for roll in each["rolls"]]
            # Their wordings differ where one came to nothing.
            template = max(like, key=lambda each: each["values"][totalled(each)[0]])["template"]
            last = last | {"template": template, "values": last["values"] | totals, "rolls": rolls}
        yield last


def _said_once(events: Iterable[Event]) -> Iterator[Event]:
    """Leave out a sentence that its action goes on to complete, as "Orcs charge Men: 3 fall" does a charge."""
    for _, found in groupby(events, lambda event: event["beat"]):
        action = list(found)
        texts = [filled(event["template"], event["values"]) for event in action]
        completed = {text.rpartition(": ")[0] + "." for text in texts}
        yield from (
            each for each, text in zip(action, texts, strict=True) if text not in completed or each["rolls"]
        )


def _in_lists(events: Iterable[Event]) -> Iterator[Event]:
    """Tell as one list the events in a row that have an item for it."""

    def kind(event: Event) -> object:
        return (
            (event["kind"], event["round"], event["when"], event["secret"])
            if "in_list" in event
            else object()
        )

    for _, found in groupby(events, kind):
        first, *rest = like = list(found)
        if rest:
            template, item = first["in_list"]
            subject = next(name for _, name, _, _ in parsed(template) if name)
            values = first["values"] | {subject: listed(filled(item, each["values"]) for each in like)}
            rolls = [roll for each in like for roll in each["rolls"]]
            first = first | {"template": template, "aside": "", "values": values, "rolls": rolls}
        yield first


def _together(run: list[Event]) -> Iterator[Event]:
    """Tell once the story of those to whom just the same things happen, in the same order."""
    stories: dict[object, list[Event]] = {}
    rolls: list[RollRecord] = []
    for event in run:
        rolls += event["rolls"]
        if event["template"]:
            who = event["values"].get(_fields(event)[0]) if "several" in event else None
            stories.setdefault(who, []).append(event | {"rolls": rolls})
            rolls = []
    alike: dict[object, list[list[Event]]] = {}
    for story in stories.values():
        gist = [
            (each["template"], [each["values"].get(name) for name in _fields(each)[1:]]) for each in story
        ]
        alike.setdefault(repr(gist), []).append(story)
    if len(alike) == len(stories):
        # Nothing is gained, so nothing changes place.
        for _, events in groupby(run, lambda event: event["template"] and id(event)):
            yield _merged(list(events))
        return
    sentences = [events for same in alike.values() for events in zip(*same, strict=True)]
    if not _causes_come_first(run, sentences):
        for _, action in groupby(run, lambda event: event["beat"]):
            yield from _together(list(action))
        return
    yield from map(_merged, sentences)
    if rolls:
        yield run[-1] | {"rolls": rolls}


def _causes_come_first(run: list[Event], sentences: Sequence[Sequence[Event]]) -> bool:
    """Tell whether each of several actions would still be told from its first event."""

    def openings(events: Sequence[Event]) -> dict[int, object]:
        return {each["beat"]: (each["template"], each["values"]) for each in events[::-1] if each["template"]}

    told = [each for events in sentences for each in events]
    return run[0]["beat"] == run[-1]["beat"] or openings(told) == openings(run)


def _merged(events: Sequence[Event]) -> Event:
    first = events[0] | {"rolls": [roll for event in events for roll in event["rolls"]]}
    if not (events[1:] and first["template"]):
        return first
    subject = _fields(first)[0]
    values = first["values"] | {subject: listed(event["values"][subject] for event in events)}
    return first | {"template": first["several"], "aside": "", "values": values}


def _fields(event: Event) -> list[str]:
    return [name for _, name, _, _ in parsed(event.get("several", "")) if name] or [""]


def _alike(roll: RollRecord) -> object:
    """Return what dice must share to be a handful: each thrown by itself, for nothing but its face."""
    bare = len(roll["fallen"]) == 1 and roll["needs"] is None and not (roll["modifiers"] or roll["source"])
    return (roll["who"], roll["purpose"], roll["dice"]) if bare else id(roll)


def _handful(rolls: list[RollRecord]) -> RollRecord:
    fallen = [die for roll in rolls for die in roll["fallen"]]
    return (
        rolls[0] | {"fallen": fallen, "dice": f"{len(rolls)} × {rolls[0]['dice']}"} if rolls[1:] else rolls[0]
    )
