"""Finds what a rule could depend on besides its context, by following the names in its code.

A tree is recorded from one run of each path. So a rule that draws from `random`, or counts in a global, would
be frozen as it went that once, and no sample of fights is sure to show it.
"""

import dis
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from copy import copy
from functools import cached_property, partial
from inspect import getmembers_static, unwrap
from types import CodeType, FunctionType, MemberDescriptorType, MethodType, ModuleType, SimpleNamespace

from affray.engine.plugins.plugin import Plugin
from affray.engine.plugins.rulebook import functions_of
from affray.sim.tracing.faults import ImpureError

_UNREPEATABLE = frozenset(["random", "_random", "secrets", "uuid", "time", "datetime", "os", "posix", "nt"])
_FILES = frozenset(["pathlib", "io", "_io", "sqlite3", "_sqlite3"])
_IMPORT = dis.opmap["IMPORT_NAME"]
_CONTAINERS = (list, dict, set, deque, bytearray)
_CONSTANT = frozenset(
    [
        "builtins",
        "_collections",
        "decimal",
        "enum",
        "fractions",
        "functools",
        "operator",
        "re",
        "types",
        "typing",
    ]
)
"""The standard modules whose objects hold nothing that can change unseen."""


class OutsideState:
    """The variables that some plugins' rules can reach, as they were before any fight."""

    def __init__(self) -> None:
        self._seen: dict[object, object] = {}
        self._watched: list[tuple[str, Callable[[], object], object]] = []
        self.asks_for_types = False
        """Whether a rule calls `type`, which would tell a number or a sheet from what only passes for one."""
        self.sees_all = True
        """False if a rule reaches a file, or an object such as an array, whose changes `changed` would miss."""

    def watch(self, plugins: Iterable[Plugin]) -> None:
        """Raise `ImpureError` if a rule can reach chance, the clock or the system."""
        for plugin in plugins:
            for declared in (*functions_of(plugin), plugin.sheet, plugin.part, plugin.options):
                self._rule = f"{plugin.name}.{getattr(declared, '__name__', '')}"
                self._visit(declared, ())

    def changed(self) -> str:
        """Return the name of a rule if one of its variables has changed."""
        for rule, read, was in self._watched:
            if (now := read()) is not was and not (isinstance(now, _CONTAINERS) and now == was):
                return rule
        return ""

    def _watch(self, read: Callable[[], object], names: tuple[str, ...]) -> None:
        value = read()
        self._watched.append((self._rule, read, value))
        self._visit(value, names)

    def _visit(self, value: object, names: tuple[str, ...]) -> None:
        """Inspect a value and all that it refers to. `names` are the attributes that its user's code mentions."""
        if value is None or isinstance(value, str | int | float):
            return
        home = _module_of(value)
        if home.partition(".")[0] in _UNREPEATABLE or home.startswith("numpy.random"):
            raise ImpureError(self._rule)
        self.sees_all &= not _hides_its_contents(value, home)
        if isinstance(value, ModuleType):
            for name in names if not _is_trusted(home) else ():
                if name in vars(value) and (id(value), name) not in self._seen:
                    self._seen[id(value), name] = value
                    self._watch(partial(getattr, value, name), names)
            return
        if id(value) in self._seen:
            return
        self._seen[id(value)] = value
        if isinstance(value, Iterator):
            raise ImpureError(self._rule)
        if isinstance(value, _CONTAINERS):
            self._watched.append((self._rule, lambda: value, copy(value)))
        for part in self._parts(value, home):
            self._visit(part, names)

    def _parts(self, value: object, home: str) -> Iterator[object]:
        if isinstance(value, dict):
            yield from value.values()
        elif isinstance(value, list | tuple | set | frozenset | deque):
            yield from value
        elif isinstance(value, partial | cached_property):
            yield from (value.func, getattr(value, "args", ()), getattr(value, "keywords", ()))
        elif isinstance(value, MethodType):
            yield from (value.__func__, value.__self__)
        elif isinstance(value, classmethod):
            yield value.__func__
        elif isinstance(value, property):
            yield value.fget
        elif callable(value) and "__wrapped__" in dir(value):
            yield unwrap(value)
        elif isinstance(value, SimpleNamespace):
            yield vars(value)
        if _is_trusted(home):
            return
        if isinstance(value, FunctionType):
            self._follow(value)
        elif isinstance(value, type):
            for name in [name for name in vars(value) if not name.startswith(("__", "_abc"))]:
                self._watch(partial(vars(value).get, name), ())
            yield from value.__bases__
        else:
            yield type(value)
            # A sheet or a table is frozen, and what it caches is no state.
            if not _is_frozen(value):
                yield getattr(value, "__dict__", None)
                for name in _slots(value):
                    self._watch(partial(getattr, value, name, None), ())

    def _follow(self, function: FunctionType) -> None:
        codes = list(_nested(function.__code__))
        names = tuple(dict.fromkeys(name for code in codes for name in code.co_names))
        if {"__import__", "import_module"}.intersection(names):
            raise ImpureError(self._rule)
        for code in codes:
            if _IMPORT in code.co_code[::2] or {"type", "open"}.intersection(code.co_names):
                self._read_instructions(code, function.__module__ or "")
        for name in names:
            if name in function.__globals__:
                self._watch(partial(function.__globals__.get, name), names)
        for cell in function.__closure__ or ():
            with suppress(ValueError):
                self._watch(partial(getattr, cell, "cell_contents"), names)
        self._visit((function.__defaults__, function.__kwdefaults__, vars(function)), names)

    def _read_instructions(self, code: CodeType, home: str) -> None:
        for each in dis.get_instructions(code):
            self.asks_for_types |= (each.opname, each.argval) == ("LOAD_GLOBAL", "type")
            self.sees_all &= (each.opname, each.argval) != ("LOAD_GLOBAL", "open")
            if each.opcode == _IMPORT:
                if (package := each.argval.partition(".")[0]) in _UNREPEATABLE:
                    raise ImpureError(self._rule)
                own_or_library = package == home.partition(".")[0] or _is_trusted(package)
                self.sees_all &= own_or_library and package not in _FILES


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _module_of(value: object) -> str:
    if isinstance(value, ModuleType):
        return value.__name__
    # A method that is written in C, such as `random.random`, names no module itself.
    owner = getattr(value, "__self__", None) if callable(value) else None
    return str(getattr(value, "__module__", None) or type(owner or value).__module__)


def _is_trusted(module: str) -> bool:
    """Tell whether a module is the host's, or a library that keeps no state for a rule."""
    package = module.partition(".")[0]
    return package in sys.stdlib_module_names or package in ("affray", "pydantic", "pydantic_core", "pluggy")


def _hides_its_contents(value: object, home: str) -> bool:
    package = home.partition(".")[0]
    if package in _FILES:
        return True
    if callable(value) or isinstance(value, (ModuleType, classmethod, tuple, frozenset, *_CONTAINERS)):
        return False
    if _is_trusted(package):
        return package in sys.stdlib_module_names and package not in _CONSTANT
    return not (hasattr(value, "__dict__") or _slots(value))


def _slots(value: object) -> list[str]:
    if isinstance(value, tuple) or not hasattr(value, "__slots__"):
        return []
    members = getmembers_static(type(value))
    return [name for name, each in members if isinstance(each, MemberDescriptorType) and name[:2] != "__"]


def _is_frozen(value: object) -> bool:
    options = getattr(value, "__dataclass_params__", None)
    return bool(getattr(options, "frozen", False) or getattr(value, "model_config", {}).get("frozen"))
