"""Random rules, made of everything that a context offers, play alike in the kernel and plainly."""

from hypothesis import given, settings
from hypothesis import strategies as st
from toys import GRIT, Brawler, brawl

from affray import (
    FATE,
    NOBODY,
    Blow,
    Encounter,
    Fate,
    Modifier,
    Moment,
    Plugin,
    approach,
    cover,
    deal,
    distance,
    inflict,
    lift,
    traced_apart,
    withdraw,
    within,
)
from affray.sim.openings import opening, state_of
from affray.sim.plain import play_plainly, play_until_first_die
from affray.sim.tracing.runner import TracedRunner


def grit_of_foes(allies, foes, plus):
    return plus + sum(who.sheet(Brawler).grit for who in foes)


def chaos(script):
    plugin = Plugin("chaos")
    number, fleeting = plugin.track("number", 0), plugin.track("fleeting", 0, each_round=True)
    half = plugin.track("half", 0.0)
    friend, note, cursed = (
        plugin.track("friend", NOBODY),
        plugin.track("note", None),
        plugin.condition("cursed"),
    )

    @plugin.step()
    def sting(ctx, amount):
        ctx.add(ctx.actor, GRIT, -amount)
        ctx.roll(f"d{1 + amount}", "sting")

    @plugin.step(always=True)
    def avenge(ctx, who):
        ctx.then(deal(Blow(1 + (who is ctx.actor))), target=who)

    @traced_apart
    def weigh(ctx, who, n, among=None):
        ctx.add(who, number, n % 2)
        if n > 4:
            ctx.then(sting(n), actor=who)
        found = (among or ctx.foes(who)).pick()
        return [found, ctx.get(found, GRIT) + n] if found and found is not ctx.actor else [who, 0]

    @traced_apart
    def scatter(ctx, who, n):
        ctx.allies(who).each(sting(1))
        return ctx.check("d4", "any", n)

    def raise_(ctx, who):
        ctx.set(who, FATE, Fate.STANDING)
        return 0

    def asked_twice(ctx, who, n):
        crowd = ctx.everyone().having(number, 2)
        before = bool(crowd)
        ctx.set(who, number, n)
        return before + 2 * bool(crowd)

    fates = list(Fate)
    # Each takes the context, somebody and the number so far, and gives a new somebody, a new number or nothing.
    moves = [
        lambda ctx, who, n: ctx.foes().pick(),
        lambda ctx, who, n: ctx.everyone().and_fallen().without(who).pick(GRIT),
        lambda ctx, who, n: ctx.allies().lacking(cursed).least(number),
        lambda ctx, who, n: ctx.foes(who).unless(note, None).nearest(who),
        lambda ctx, who, n: ctx.get(who, friend),
        lambda ctx, who, n: (ctx.get(who, note) or (None,))[0],
        lambda ctx, who, n: ctx.named("Orc 2"),
        lambda ctx, who, n: [*ctx.everyone().within(6, who), who][n % 2 - 1],
        lambda ctx, who, n: ctx.everyone().where(friend, who).count(),
        lambda ctx, who, n: int(ctx.foes().having(number, n).at_least(2)),
        lambda ctx, who, n: ctx.get(who, number) + ctx.get(who.side, fleeting),
        lambda ctx, who, n: int(ctx.has(who, number, n)) + ctx.has(who, fleeting),
        lambda ctx, who, n: ctx.gap((who, number), (ctx.actor, GRIT)),
        lambda ctx, who, n: int(ctx.exceeds((who, GRIT), (ctx.actor, GRIT), n)),
        lambda ctx, who, n: ctx.roll(["d4!", "2d4kh1", "d6-d4+1", "3d6cs>=4", "d3*2"][n % 5], "any"),
        lambda ctx, who, n: int(ctx.check("d6", "any", n, sure=6).shows(2, 4)),
        lambda ctx, who, n: ctx.round + ctx.moment + ctx.tick + ctx.odd_round,
        lambda ctx, who, n: ctx.add(who, number, n),
        lambda ctx, who, n: ctx.set(who, number, n),
        lambda ctx, who, n: ctx.add(who.side if n % 2 else who, fleeting, 1),
        lambda ctx, who, n: ctx.copy(ctx.actor, number, (who, GRIT), n),
        lambda ctx, who, n: ctx.set(ctx.actor, friend, who),
        lambda ctx, who, n: ctx.set(ctx.actor, note, (who, n)),
        lambda ctx, who, n: raise_(ctx, who) if n % 2 else ctx.set(who, FATE, Fate.FLED),
        lambda ctx, who, n: int(inflict(ctx, who, cursed, n)),
        lambda ctx, who, n: lift(ctx, who, cursed),
        lambda ctx, who, n: int(approach(ctx, ctx.actor, who, n)),
        lambda ctx, who, n: withdraw(ctx, who, n),
        lambda ctx, who, n: ctx.then(sting(n), actor=who),
        lambda ctx, who, n: ctx.later(sting(n), Moment(1 + n % 5), tick=n - 3, rounds=n % 2, actor=who),
        lambda ctx, who, n: ctx.later(avenge(who), Moment.END),
        lambda ctx, who, n: ctx.cancel(sting(n) if n % 2 else sting, who),
        lambda ctx, who, n: ctx.everyone().having(cursed).each(sting(1), target=who),
        lambda ctx, who, n: ctx.allies(who).each(sting(2), Moment.END, target=who),
        lambda ctx, who, n: ctx.foes().each_target(deal(Blow(1))),
        lambda ctx, who, n: cover(ctx, who, 4 * n, deal(Blow(1))),
        lambda ctx, who, n: int(who.name.endswith("2")) + who.id,
        lambda ctx, who, n: ctx.add(who, half, n / 2),
        lambda ctx, who, n: ctx.copy(who, half, (ctx.actor, GRIT), 0.5),
        lambda ctx, who, n: ctx.has(who, half, n) + 2 * ctx.has(who, number, n / 2),
        lambda ctx, who, n: int(ctx.exceeds((who, half), (ctx.actor, number), n / 2)),
        lambda ctx, who, n: int(ctx.check("d6", "any", n, [Modifier(0.5, "", "", times=1.5)]).passed),
        lambda ctx, who, n: weigh(ctx, who, n)[n % 2],
        lambda ctx, who, n: weigh(ctx, ctx.actor, ctx.roll("d6", "any"), among=ctx.everyone().without(who))[
            0
        ],
        lambda ctx, who, n: int(scatter(ctx, who, n).passed),
        lambda ctx, who, n: who.sheet(Brawler).grit + (who.side is ctx.actor.side),
        lambda ctx, who, n: len(who.sheet(Brawler).summary()) + len(who.targeting),
        lambda ctx, who, n: int(who.sheet(Brawler) == ctx.actor.sheet(Brawler)),
        lambda ctx, who, n: (n - 3 * ctx.get(who, GRIT)) // 2 + abs(ctx.roll("d6-4", "any")),
        lambda ctx, who, n: max(ctx.roll("2d4", "any") - ctx.get(who, number), min(ctx.foes().count(), n)),
        lambda ctx, who, n: (-ctx.get(who, GRIT) <= n - 7.5) + 2 * (ctx.roll("d3", "any") == n) + bool(n - 2),
        lambda ctx, who, n: ctx.then(deal(Blow(ctx.roll("d4", "any") * 2 - 1)), target=who),
        lambda ctx, who, n: ctx.add(who, number, 2 - ctx.get(ctx.actor, GRIT)),
        lambda ctx, who, n: int(within(ctx, who, ctx.actor, n)) + int(distance(ctx, who, ctx.actor)),
        lambda ctx, who, n: ctx.survey(grit_of_foes, 2, of=who),
        lambda ctx, who, n: ctx.everyone().and_fallen().where(FATE, fates[n % 4]).nearest(who),
        lambda ctx, who, n: (
            ctx.everyone().and_fallen().unless(FATE, fates[n % 4]).unless(FATE, Fate.FLED).pick()
        ),
        lambda ctx, who, n: ctx.foes().unless(FATE, fates[n % 2]).count(),
        lambda ctx, who, n: asked_twice(ctx, who, n),
    ]

    @plugin.rule("chaos", "Anything.").at(Moment.PRIORITY, each=True)
    def meddle(ctx):
        who, n = ctx.actor, 1
        for move in script:
            found = moves[move % len(moves)](ctx, who, n)
            who, n = (who, found % 7) if isinstance(found, int) else (found or who, n)

    return plugin


@settings(max_examples=120)
@given(st.lists(st.integers(0, 58), min_size=3, max_size=12))
def test_any_pure_rule_plays_alike_traced_and_plain(script):
    plugins = {"brawl": brawl, "chaos": chaos(script)}
    sides = [
        {"name": "Ann", "side": "us", "count": 2, "target": "weakest"},
        {"name": "Orc", "side": "them", "count": 3, "grit": 4},
        {"name": "Chief", "side": "them", "guard": 9},
        {"name": "Wolf", "side": "wild", "rank": "rear", "target": "random"},
    ]
    first = state_of(
        opening(Encounter(rules=list(plugins), distance=8, max_rounds=4, combatant=sides), plugins), plugins
    )
    play_until_first_die(first)
    focus = first.scene.sides[1]
    runner, plain = TracedRunner(first, focus), play_plainly(first, focus, range(8))
    for _ in ("as first grown", "with small trees inlined"):
        traced = runner.play(range(8))
        assert traced._replace(endings=list(traced.endings)) == plain
        runner.regrow()
    assert runner.trees.lazy
