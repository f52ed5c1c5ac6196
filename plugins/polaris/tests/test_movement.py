import pytest

from affray import RefusedError, hooks

PACES = ("slow", "medium", "fast", "maximum")


@pytest.mark.parametrize(
    ("level", "genotype", "underwater", "metres"),
    [
        (10, "human", False, [4, 8, 16, 32]),
        (26, "human", False, [8, 16, 32, 64]),
        (11, "human", True, [1, 3, 6, 9]),
        (11, "techno-hybrid", True, [4, 8, 16, 32]),
    ],
)
def test_paces(duel, level, genotype, underwater, metres):
    sheet = {"attributes": {"COO": level}, "skills": {"athletics": level}, "genotype": genotype}
    fight = duel(sheet, setting={"underwater": underwater})
    assert fight.ask("Ann", lambda ctx: [hooks.movement(ctx, ctx.actor, pace) for pace in PACES]) == metres


@pytest.mark.parametrize(
    ("kind", "penalties"),
    [
        ("precision", [-3, -5, -7]),
        ("balance", [0, -5, -10]),
        ("stealth", [0, -5, -10]),
        ("vigilance", [0, -3, -5, -7]),
    ],
)
def test_acting_on_the_move(duel, chance, kind, penalties):
    lines = [f"now Ann test COO for {kind} {pace}" for pace in PACES]
    assert [chance(duel(), line, "test") - 10 for line in lines[: len(penalties)]] == penalties
    for line in lines[len(penalties) :]:
        with pytest.raises(RefusedError, match="impossible"):
            duel().play(line)
