from affray import Encounter, Fight
from affray.store import Store


def test_the_odd_quarters_of_subdual_go_to_the_next_fight(tmp_path, hero):
    encounter = Encounter(
        rules=("adnd", "addon_initiative"),
        disable=("adnd.surprise", "addon_initiative.surprise"),
        combatant=[{"name": "Ann", "side": "us"}, hero(name="Bob", side="them")],
        distance=0,
    )
    with Store(tmp_path / "fights.db") as store:
        store.enrol([(hero(name="Ann"), True)])
        for _ in range(2):
            fight = store.keep(Fight.start(store.with_roster(encounter), seed=1))
            fight.do("now Bob subdue Ann = 20 6")
        assert fight["Ann"]["hp"] == 90 - 12
        fight.do("remove Bob")
        fight.do("wait 12 hours")
        # A quarter of 12 is real, where a quarter of 6, twice, would be 2.
        assert fight["Ann"]["hp"] == 90 - 3
