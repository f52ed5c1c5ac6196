"""Reads where a store is: a path, a URL or keywords. No error quotes it, since it may hold a password."""

import re
from pathlib import Path
from urllib.parse import quote, unquote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from affray.errors import AffrayError
from affray.messages import message

POSTGRES = "postgresql+psycopg"

_KEYWORDS = re.compile(r"\s*(host|hostaddr|port|dbname|user|password|service|sslmode)\s*=")
_NOT_A_PATH = re.compile(r"(?i)\b(password|pwd)\s*=|^[^/\\]{2,}:.*@|^(postgres|mysql|sqlite)\w*:")
# The password runs to the last @ before any query. Digits and a slash after the colon are a port.
_WITH_PASSWORD = re.compile(r"([\w+]+://[^:/]*:)(?![0-9]+[/?])((?:(?!\?\w+=).)*)(@.*)", re.DOTALL)


def url_of(place: str) -> URL:
    """Read a path, a SQLAlchemy URL, or PostgreSQL's keywords such as "host=club dbname=affray"."""
    if _KEYWORDS.match(place):
        return _from_keywords(place)
    unreadable = AffrayError(
        message("The store is neither a path nor a URL such as postgresql://USER@HOST/DATABASE.")
    )
    if "://" not in place:
        if _NOT_A_PATH.search(place):
            raise unreadable
        return URL.create("sqlite", database=str(Path(place).expanduser()))
    if found := _WITH_PASSWORD.fullmatch(place):
        place = found[1] + quote(unquote(found[2]), safe="") + found[3]
    try:
        url = make_url(place)
    except (ArgumentError, ValueError):
        raise unreadable from None
    if "@" in f"{url.host}{url.database}" and url.get_backend_name() != "sqlite":
        raise unreadable
    return url.set(drivername=POSTGRES) if url.drivername in ("postgres", "postgresql") else url


def _from_keywords(place: str) -> URL:
    try:
        from psycopg import ProgrammingError
        from psycopg.conninfo import conninfo_to_dict
    except ImportError:
        return URL.create(POSTGRES)  # Opening it says how to install the driver.
    try:
        given = {key: str(value) for key, value in conninfo_to_dict(place).items()}
    except ProgrammingError:
        raise AffrayError(
            message("The store's keywords cannot be read. Put a value with spaces in 'quotes'.")
        ) from None
    user, password, host, name = (given.pop(key, None) for key in ("user", "password", "host", "dbname"))
    return URL.create(POSTGRES, user, password, host, database=name, query=given)
