"""What a line gives back."""

from typing import Any, NamedTuple

from affray.engine.contexts.events import Event
from affray.messages import translated
from affray.table.views.narration import OutputLine, narrate, plain, sentence
from affray.table.views.summary import summarised

_RAW = (
    "template",
    "aside",
    "several",
    "troops",
    "adds_up",
    "in_list",
    "figures",
    "aside_of",
    "untimed",
    "notable",
    "ordinary",
    "by_hand",
)


class Reply(NamedTuple):
    """The events that a line caused or explains, and anything else that it has to say."""

    events: list[Event]
    notes: tuple[OutputLine, ...] = ()
    """Said in place of narration, by a line that explains or takes back."""
    since: tuple[int, str] | None = None
    """The round and the place in it that the listener is already at."""
    first: tuple[OutputLine, ...] = ()
    """What the game master should know before all that."""

    def told(self, *, rolls: bool = True, summed: bool = False) -> list[OutputLine]:
        """Return it as lines. If `summed`, or without `rolls`, the working is left out and crowds are summed up."""
        brief = summed or not rolls
        events = summarised(self.events) if brief else self.events
        return [*self.first, *(self.notes or narrate(events, self.since, rolls=rolls, brief=brief))]

    def documents(self) -> list[dict[str, Any]]:
        """Return the events as `--json` prints them: with their wording filled in."""
        return [
            {"text": translated(told.text), "aside": translated(told.aside)}
            | {key: value for key, value in event.items() if key not in _RAW}
            for event, told in zip(self.events, map(sentence, self.events), strict=True)
        ]

    def __str__(self) -> str:
        return plain(self.told())
