import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine
from toys import TOYS, bleed, brawl

from affray import AffrayError
from affray.store import Store, database, schema
from affray.store.places import url_of
from affray.testing import tiny_fight


def test_a_fight_goes_on_from_the_die_that_it_waits_for(place):
    with Store(place) as store:
        store.keep(tiny_fight([brawl], {}, {})).do("now Ann attack Bob = 17")
    with Store(place) as store:
        fight = store.fight(plugins=TOYS)
        fight.do("6")
        assert fight["Bob"]["grit"] == 4


def test_reading_and_undoing_need_no_plugin(place):
    with Store(place) as store:
        played = store.keep(tiny_fight([brawl], {}, {}))
        opening, told = played.status(), str(played.do("auto"))
        bare = store.fight(plugins={})
        assert (str(bare.log()), bare.status()) == (told, played.status())
        assert "needs 11" in str(bare.do("why"))
        bare.do("undo")
        assert bare.status()["combatants"] == opening["combatants"]
        with pytest.raises(AffrayError, match='"brawl", which is not installed'):
            bare.do("next")


def test_a_new_fight_never_overwrites_another(place):
    with Store(place) as store:
        for name in ("First", "Second"):
            store.keep(tiny_fight([brawl], {}, {}, name=name))
        assert store.fight().status()["name"] == "Second"
        store.resume(1)
        assert [(each["name"], each["current"]) for each in store.fights()] == [
            ("First", True),
            ("Second", False),
        ]


def test_redo_follows_the_latest_branch(place):
    with Store(place) as store:
        fight = store.keep(tiny_fight([brawl], {}, {}))
        for line in ("hurt Bob 1", "undo", "hurt Bob 2", "hurt Bob 3", "undo", "undo", "redo"):
            fight.do(line)
        assert (fight["Bob"]["grit"], str(fight.log()).strip()) == (8, "Bob takes 2 points. (8 left)")


def test_a_round_whose_steps_are_gone_can_begin_again(place, monkeypatch):
    with Store(place) as store:
        fight = store.keep(tiny_fight([brawl], {"guard": 99}, {"guard": 99, "orders": "person"}))
        for line in ("now Ann cut Bob", "next"):
            fight.do(line)
        monkeypatch.delitem(brawl.steps, bleed.key)
        with pytest.raises(AffrayError, match=r'brawl\.bleed.*"again"'):
            fight.do("next round")
        fight.do("again")
        fight.do("next round")
        assert (fight.status()["round"], fight["Bob"]["grit"]) == (1, 7)


def test_the_migrations_lead_to_the_schema(tmp_path):
    config = Config()
    config.set_main_option("script_location", "affray.store:migrations")
    assert ScriptDirectory.from_config(config).get_current_head() == schema.REVISION
    with Store(tmp_path / "new.db") as store:
        store.keep(tiny_fight([brawl], {}, {}))
    engine = create_engine(f"sqlite:///{tmp_path / 'new.db'}")
    with engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": schema.VERSION_TABLE})
        assert compare_metadata(context, schema.metadata) == []
    engine.dispose()


def test_a_store_from_a_later_version_is_left_alone(tmp_path):
    with Store(tmp_path / "later.db") as store:
        store.keep(tiny_fight([brawl], {}, {}))
    with closing(sqlite3.connect(tmp_path / "later.db")) as connection, connection:
        connection.execute(f"UPDATE {schema.VERSION_TABLE} SET version_num = '9999'")
    with pytest.raises(AffrayError, match="later affray"), Store(tmp_path / "later.db") as store:
        store.fight()


def test_a_file_that_is_no_store_is_not_touched(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("The party owes the innkeeper 12 gp.\n" * 40)
    with pytest.raises(AffrayError, match="not a database"), Store(notes) as store:
        store.keep(tiny_fight([brawl], {}, {}))
    assert notes.read_text() == "The party owes the innkeeper 12 gp.\n" * 40


def test_looking_for_a_fight_makes_no_file(tmp_path):
    with pytest.raises(AffrayError, match="no fight"), Store(tmp_path / "typo.db") as store:
        store.fight()
    assert not (tmp_path / "typo.db").exists()


@pytest.mark.parametrize(
    "place",
    [
        "nosuchdriver://gm:hunter2@localhost/club?password=hunter2",
        "nosuchdriver://gm:Dr@hunter2@localhost/club",
        "nosuchdriver://gm:a/b@c#hunter2@localhost:1/club",
        "postgresql:/gm:hunter2@localhost/club",
        "gm:hunter2@localhost/club",
        "Server=localhost;Password=hunter2",
        "password='hunter2 host=localhost",
    ],
)
def test_a_password_is_never_shown_nor_made_a_files_name(place):
    with pytest.raises(AffrayError) as refusal:
        Store(place)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    "place",
    [
        "postgresql://gm:Dr@gon42@club.example/affray",
        "postgres://gm:Dr%40gon42@club.example/affray",
        "host=club.example user=gm password='Dr@gon42' dbname=affray",
    ],
)
def test_a_password_may_hold_any_sign(place):
    url = url_of(place)
    assert (url.username, url.password, url.host, url.database) == (
        "gm",
        "Dr@gon42",
        "club.example",
        "affray",
    )


@pytest.mark.parametrize("place", ["C:/Users/gm@club/fights.db", "C:\\Users\\gm@club\\fights.db", "host.db"])
def test_a_path_is_a_path(place):
    assert url_of(place).drivername == "sqlite"


def test_a_truncated_store_is_read_or_refused(tmp_path):
    with Store(file := tmp_path / "fights.db") as store:
        store.keep(tiny_fight([brawl], {}, {"count": 30})).do("next")
    whole, refused = file.read_bytes(), 0
    for cut in range(1, len(whole), 1531):
        file.write_bytes(whole[:-cut])
        try:
            with Store(file) as store:
                fight = store.fight(plugins=TOYS)
                assert all([store.fights(), fight.status(), str(fight.log()), fight.do("undo")])
        except AffrayError:
            refused += 1
    assert refused


def test_sqlite_waits_for_the_disk(tmp_path):
    with Store(tmp_path / "fights.db") as store, store.within(writing=True) as (connection, _):
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 3


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "WIN1252"])
def test_postgresql_in_another_encoding(places, encoding):
    with Store(places(f"ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")) as store:
        store.keep(tiny_fight([brawl], {"name": "Éloi"}, {}, name="Le gué")).do("hurt Éloi 3")
        assert (store.fights()[0]["name"], store.fight()["Éloi"]["grit"]) == ("Le gué", 7)


def test_a_lock_is_not_awaited_for_ever(place, monkeypatch):
    monkeypatch.setattr(database, "LOCK_SECONDS", 1)
    with Store(place) as one, Store(place) as other:
        fight = one.keep(tiny_fight([brawl], {}, {}))
        with fight.history.writing(), pytest.raises(AffrayError, match="lock"):
            other.fight(plugins=TOYS).do("hurt Bob 1")
