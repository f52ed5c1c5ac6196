import os
import uuid

import pytest
from sqlalchemy import create_engine, make_url


@pytest.fixture(params=["sqlite", "postgresql"])
def places(request, tmp_path):
    """Give a function that makes empty stores."""
    if request.param == "sqlite":
        yield lambda *options: tmp_path / uuid.uuid4().hex / "fights.db"
        return
    if not (server := os.environ.get("AFFRAY_TEST_POSTGRES")):
        pytest.skip(
            "Set AFFRAY_TEST_POSTGRES to the URL of a PostgreSQL server on which databases may be made."
        )
    url, made = make_url(server), []
    engine = create_engine(url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:

        def make(options=""):
            made.append(f"affray_{uuid.uuid4().hex}")
            connection.exec_driver_sql(f"CREATE DATABASE {made[-1]} {options}")
            return url.set(database=made[-1]).render_as_string(hide_password=False)

        yield make
        for name in made:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    engine.dispose()


@pytest.fixture
def place(places):
    return places()
