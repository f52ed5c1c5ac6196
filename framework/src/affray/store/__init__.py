"""Where fights are kept: SQLite in the user's data folder, or any database that SQLAlchemy reaches."""

from affray.store.fights import Store

__all__ = ["Store"]
