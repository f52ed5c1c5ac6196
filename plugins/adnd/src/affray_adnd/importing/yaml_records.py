"""YAML, as the objects that JSON would give. Plain stat blocks can look like it, so a text must prove itself."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import yaml

from affray_adnd.importing.fields import states_a_figure
from affray_adnd.importing.json_values import MAX_NESTING, Record

# PyYAML has its fast parser only where it was built with libyaml.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_MAX_REPEATS = 100
_NESTED = re.compile(
    r"(?m)^( *)(?:- )?[^\s:#][^\n:]{0,80}: *(?:&\w+)?\n+(?:\1 +(?:- )?|\1- )[\w\"' ]{1,40}:"
    r"|^- \w+: .*\n  \w+:"
)
# A comment would be passed over, and "#AT: 2" is none.
_FIGURE_IN_A_COMMENT = re.compile(
    r"(?im)(?:^| )#(?:AT|APP|Enc|[^#\n]{0,200}\b(?:AC|HD|hp|CA|DV|pv)\W{0,3}\d)"
)


def is_a_whole_file(text: str) -> bool:
    """Tell whether a text has keys below keys, and no figures at the margin as a book's stat block has."""
    at_the_margin = (each[0] for each in re.finditer(r"(?m)^(?:[^\s#-]|- (?!\w+:)).*", text))
    return bool(_NESTED.search(_spaced(text[:100_000]))) and not any(map(states_a_figure, at_the_margin))


def _spaced(text: str) -> str:
    """Indent with spaces, as YAML must, where an editor has put tabs."""
    return re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), text) if "\t" in text else text


def documents(text: str, line: int = 1) -> list[Any] | None:
    """Return the lists and records of a text that begins at a line. It is None unless all of it is such YAML."""
    if "#" in text and _FIGURE_IN_A_COMMENT.search(text):
        return None
    try:
        events = yaml.parse(_spaced(text), _LOADER)
        reader = _Reader(events, line, len(text))
        found = [reader.value(each) for each in events if isinstance(each, yaml.NodeEvent)]
    except (yaml.YAMLError, ValueError):
        return None
    return found if all(isinstance(each, dict | list) for each in filter(None, found)) else None


class _Reader:
    """Builds values from the parser's events. PyYAML's own loaders keep no lines, and let aliases multiply."""

    def __init__(self, events: Iterator[Any], line: int, length: int) -> None:
        self.events, self.line = events, line
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.size, self.most = 0, 2 * length

    def value(self, event: Any, depth: int = 0) -> Any:
        before = self.size
        value: Any
        if isinstance(event, yaml.AliasEvent):
            value, size = self.anchors.get(event.anchor or "", (None, self.most))
            self.size += size
        elif isinstance(event, yaml.ScalarEvent):
            value = None if event.value in ("null", "~") else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = list(self._members(depth))
        else:
            value = self._record(list(self._members(depth)), event.start_mark.line)
        self.size += 1
        if self.size > self.most:
            raise ValueError(event)
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            self.anchors[event.anchor] = value, self.size - before
        return value

    def _members(self, depth: int) -> Iterator[Any]:
        if depth > MAX_NESTING:
            raise ValueError(depth)
        for event in self.events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield self.value(event, depth + 1)

    def _record(self, members: list[Any], line: int) -> Record:
        own, seen = dict[str, Any](), Counter[str]()
        for key, value in zip(map(str, members[::2]), members[1::2], strict=True):
            # A key that comes again is kept beside the first, as "Orc" and "Orc ".
            own[key + " " * seen[key]] = value
            seen[key] += 1
            if seen[key] > _MAX_REPEATS:
                raise ValueError(key)
        merged = own.pop("<<") if isinstance(own.get("<<"), dict) else {}
        record = Record(merged | own)
        record.line = self.line + line
        return record
