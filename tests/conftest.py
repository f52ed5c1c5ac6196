import pytest


@pytest.fixture(autouse=True)
def own_store(tmp_path, monkeypatch):
    """Keep every test away from the user's own fights."""
    monkeypatch.setenv("AFFRAY_DB", str(tmp_path / "fights.db"))
