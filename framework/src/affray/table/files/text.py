"""Reading and writing the user's files."""

import os
import re
from pathlib import Path
from typing import Any

from affray.errors import AffrayError
from affray.messages import message

MAX_FILE = 5_000_000
MAX_NESTING = 30

_KEY = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')"""
# The TOML reader's memory grows with the square of a key's length, so this is looked for beforehand.
_LONG_KEY = re.compile(rf"(?:^|[\[{{,])[ \t]*+(?:{_KEY}[ \t]*+\.[ \t]*+){{{MAX_NESTING}}}", re.MULTILINE)
_TOKEN = r"""(?xs)
      "{3} (?:\\.|[^\\])*? (?:"{3,5}|\\?\Z) | '{3} .*? (?:'{3,5}|\Z)    # a long string
    | " (?:\\.|[^"\\\n])*+ "? | ' [^'\n]*+ '? | \# [^\n]*+              # a short one, or a comment
    | ([\w\u0300-\u036f-]++) (?= [ \t]*+ (?: [=.] | \]\]? [ \t]*+ (?:[\#\r\n]|\Z) ) )    # a key
    | [\w\u0300-\u036f-]++
"""
_TOML_FAULTS = (
    message("Invalid value"),
    message("Invalid statement"),
    message("Cannot overwrite a value"),
    message("Unclosed array"),
    message("Unclosed inline table"),
    message("Illegal character '\\n'"),
    message("Expected '=' after a key in a key/value pair"),
    message("Expected newline or end of document after a statement"),
    message("Expected ']]' at the end of an array declaration"),
)


def read_text(path: str | os.PathLike[str], limit: int = MAX_FILE) -> str:
    """Read a text file."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise AffrayError(message("{path}: there is no such file.", path=path)) from None
    except OSError as error:
        raise AffrayError(f"{path}: {error.strerror}.") from None
    return decoded(data, str(path), limit)


def decoded(data: bytes, source: str, limit: int = MAX_FILE) -> str:
    """Turn UTF-8, UTF-16 or Windows-1252 into text, with plain line ends."""
    if len(data) > limit:
        raise AffrayError(message("{source}: the limit is {limit:,} bytes.", source=source, limit=limit))
    if (text := _as_utf_8(data) or _guessed(data)) is None or "\0" in text:
        raise AffrayError(
            message("{source}: this is not a text file. Save it as plain text, or as CSV.", source=source)
        )
    return re.sub("\r\n?", "\n", text)


def _as_utf_8(data: bytes) -> str | None:
    """Spare the usual file the time that it takes to import the guesser. UTF-16 has zero bytes."""
    try:
        return None if b"\0" in data else data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return None


def _guessed(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    found = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    return None if found is None else str(found)


def read_tables(text: str, source: str) -> dict[str, Any]:
    """Read TOML."""
    try:
        return parsed_toml(text)
    except ValueError as error:
        raise AffrayError(
            message("{source}: this is not valid TOML: {error}.", source=source, error=error)
        ) from None


def with_keys_quoted(text: str) -> str:
    """Put quotes round each bare key that has an accent, such as `dégâts`, which TOML would refuse."""
    if text.isascii():
        return text
    return re.sub(
        _TOKEN, lambda found: found[0] if not found[1] or found[1].isascii() else f'"{found[1]}"', text
    )


def _reworded(fault: str) -> str:
    """Make a message of the TOML reader's complaint. A rarer one keeps its English."""
    if not (found := re.fullmatch(r"(?s)(.*) \(at line (\d+), column (\d+)\)", fault)):
        return fault
    cause = next((each for each in _TOML_FAULTS if each == found[1]), found[1])
    return message("{cause} (at line {line}, column {column})", cause=cause, line=found[2], column=found[3])


def parsed_toml(text: str) -> dict[str, Any]:
    """Read TOML, or raise `ValueError`."""
    import tomllib

    too_deep = ValueError(message("keys and lists may nest at most {most} deep", most=MAX_NESTING))
    if _LONG_KEY.search(text):
        raise too_deep
    try:
        tables = tomllib.loads(with_keys_quoted(text))
    except RecursionError:
        raise too_deep from None
    except tomllib.TOMLDecodeError as error:
        raise ValueError(_reworded(str(error))) from None
    level: list[Any] = [tables]
    for _ in range(MAX_NESTING):
        inside = (part for each in level for part in (each.values() if isinstance(each, dict) else each))
        level = [part for part in inside if isinstance(part, dict | list)]
    if level:
        raise too_deep
    return tables


def write_text(path: str | os.PathLike[str], text: str) -> None:
    """Write a file as UTF-8, whole or not at all."""
    target = Path(path).resolve()
    # A device such as /dev/null cannot be replaced.
    draft = (
        target.with_name(f".{target.name}.{os.getpid()}")
        if target.is_file() or not target.exists()
        else target
    )
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            if draft != target:
                os.fsync(file.fileno())
        if draft != target:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
    except OSError as error:
        raise AffrayError(
            message("{path}: {strerror}. Nothing was written.", path=path, strerror=error.strerror)
        ) from None
    finally:
        if draft != target and draft.is_file():
            draft.unlink()
