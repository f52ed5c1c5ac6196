import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def away_from_the_users_files(tmp_path_factory):
    """Keep the tests away from the user's own fights, links and house rules, on every system."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("AFFRAY_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("AFFRAY_LANG", "en")
        for name in ("AFFRAY_DB", "AFFRAY_CAMPAIGN", "AFFRAY_LOAD"):
            patch.delenv(name, raising=False)
        yield
