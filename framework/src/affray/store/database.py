"""The connection: where the store is, its transactions, and keeping its schema up to date."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Text, column, create_engine, inspect, select, table
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from affray.errors import AffrayError
from affray.folders import own_folder
from affray.messages import message
from affray.store import json_text
from affray.store.places import url_of
from affray.store.schema import REVISION, VERSION_TABLE

STORE_LOCK = 0x616666726179
LOCK_SECONDS = 30
"""Seconds to wait for another process to finish its line."""


class Database:
    """One database, opened on first use."""

    def __init__(self, place: str | os.PathLike[str] | None) -> None:
        url = url_of(os.fspath(place or os.environ.get("AFFRAY_DB") or own_folder("data") / "fights.db"))
        self._sqlite = url.get_backend_name() == "sqlite"
        self._file = (
            Path(url.database) if self._sqlite and url.database not in (None, "", ":memory:") else None
        )
        # A password may be in the query as well as before the host.
        self.name = str(self._file or url.set(query={}).render_as_string(hide_password=True))
        self._ready = False
        try:
            self._engine = create_engine(
                url,
                pool_pre_ping=not self._sqlite,
                json_serializer=json_text.dumps,
                json_deserializer=json_text.loads,
                connect_args={
                    key: value for key, value in _connect_args(url).items() if key not in url.query
                },
            )
        except ImportError as error:
            missing = message("The store {store} needs a driver: {error}.", store=self.name, error=error)
            extra = " " + message('In a clone of affray: pip install ".[postgres]".')
            raise AffrayError(missing + extra if error.name == "psycopg" else missing) from None
        except SQLAlchemyError as error:
            raise AffrayError(
                message("The store {store} cannot be opened: {error}.", store=self.name, error=error)
            ) from None

    @property
    def exists(self) -> bool:
        """False if it is a file that has yet to be made."""
        return self._file is None or os.path.lexists(self._file)

    def is_at(self, path: Path) -> bool:
        """Tell whether a file is this store."""
        return self._file is not None and self._file.resolve() == path.resolve()

    @contextmanager
    def transaction(self, *, writing: bool, exclusive: bool = False) -> Iterator[Connection]:
        """Commit all that is done within, or none of it. `exclusive` locks the whole store, and not just a row."""
        try:
            if not self._ready:
                self._prepare()
            with self._begin(writing=writing, exclusive=exclusive) as connection:
                yield connection
        except SQLAlchemyError as error:
            cause = str(error.orig if isinstance(error, DBAPIError) else error).strip().splitlines()[0]
            raise self._unusable(cause) from None
        except (json.JSONDecodeError, UnicodeDecodeError):
            raise self._unusable(message("it is damaged")) from None

    def _unusable(self, cause: str | None) -> AffrayError:
        return AffrayError(
            message(
                "The store {store} cannot be used: {cause}. Choose another with --db or AFFRAY_DB.",
                store=self.name,
                cause=cause,
            )
        )

    @contextmanager
    def _begin(self, *, writing: bool, exclusive: bool = False) -> Iterator[Connection]:
        with self._engine.begin() as connection:
            if self._sqlite:
                if writing:
                    # With less, a line could be rolled back by a power cut just after it was done.
                    connection.exec_driver_sql("PRAGMA synchronous = EXTRA")
                connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
            elif connection.dialect.name == "postgresql":
                connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{LOCK_SECONDS}s'")  # not shown
                if exclusive:
                    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({STORE_LOCK})")  # not shown
            yield connection

    def _prepare(self) -> None:
        if self._file and not self.exists:
            try:
                self._file.parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise self._unusable(
                    message("its folder cannot be made ({reason})", reason=error.strerror)
                ) from None
        with self._begin(writing=False) as connection:
            known = inspect(connection).has_table(VERSION_TABLE)
            query = select(column("version_num", Text)).select_from(table(VERSION_TABLE))
            revision = connection.scalar(query) if known else None
        if revision is not None and revision > REVISION:
            raise AffrayError(
                message(
                    "The store {store} was written by a later affray than this one. Upgrade affray.",
                    store=self.name,
                )
            )
        if revision != REVISION:
            self._migrate()
        self._ready = True

    def _migrate(self) -> None:
        from alembic import command
        from alembic.config import Config

        with self._begin(writing=True, exclusive=True) as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", "affray.store:migrations")
            command.upgrade(config, "head")

    def close(self) -> None:
        """Close the connections."""
        self._engine.dispose()


def _connect_args(url: URL) -> dict[str, object]:
    if url.get_backend_name() == "sqlite":
        # The driver's own transactions begin too late to lock the fight before it is read.
        return {"timeout": LOCK_SECONDS, "isolation_level": None}
    return (
        {"connect_timeout": LOCK_SECONDS, "client_encoding": "utf8"}
        if url.get_backend_name() == "postgresql"
        else {}
    )
