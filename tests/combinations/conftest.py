"""The soldiers and veterans of examples/soldiers.toml, for fights between games."""

import tomllib
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[2]


@pytest.fixture(scope="session")
def muster(root):
    everybody = tomllib.loads((root / "examples/soldiers.toml").read_text(encoding="utf-8"))["combatant"]
    return {(sheet.pop("side"), sheet["system"]): sheet for sheet in everybody if sheet.pop("name")}


@pytest.fixture(scope="session")
def soldier(muster):
    return {system: sheet for (side, system), sheet in muster.items() if side == "soldiers"}


@pytest.fixture(scope="session")
def veteran(muster):
    return {system: sheet for (side, system), sheet in muster.items() if side == "veterans"}
