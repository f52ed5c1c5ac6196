"""The parts of the shared screen. Only what has passed the players' filter comes here."""

from itertools import groupby

from affray.engine.contexts.events import Event, RollRecord
from affray.table.views.folding import folded
from affray.table.views.narration import OutputLine, sentence
from affray.table.views.shared_screen import SharedScreen
from affray.table.views.summary import summarised
from affray.web.fight.field_picture import picture_of
from affray.web.fight.parts import heading_parts, sides_of
from affray.web.templating import Parts, macro

MORE_ROUNDS, MOST_ROUNDS = 6, 50
"""How many more each request for earlier ones brings, and how far back that goes."""


def screen_parts(screen: SharedScreen) -> Parts:
    """Render them."""
    return heading_parts(screen.status) | {
        "sides": macro("screen", "sides", sides_of(screen.status), screen.status["waiting_for"]),
        "field": macro("field", "field", picture_of(screen.status, screen.field)),
        "ask": macro("ask", "waiting", screen.status),
        "log": story(screen),
    }


def story(screen: SharedScreen) -> str:
    """Render the rounds."""
    told = [(events[0]["round"], _paragraphs(events)) for events in screen.rounds]
    can_go_back = screen.has_earlier and len(told) < MOST_ROUNDS
    return macro("screen", "story", told, min(len(told) + MORE_ROUNDS, MOST_ROUNDS) * can_go_back)


def _paragraphs(events: list[Event]) -> list[tuple[list[OutputLine], list[RollRecord]]]:
    """Return each action's sentences and rolls. A crowd's attacks are summed up as one."""
    brief = folded((event for event in summarised(events) if "detail" not in event), brief=True)
    actions = (list(action) for _, action in groupby(brief, lambda event: event["beat"]))
    return [
        (
            [sentence(event) for event in action if event["template"]],
            [roll for event in action for roll in event["rolls"]],
        )
        for action in actions
    ]
