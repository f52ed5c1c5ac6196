"""Troops tick no boxes, so a wound counts for a share of what fells one of them."""

from affray import BODIES_AT_FIRST, Blow, Context, hooks
from affray_polaris.body import CRITICAL, LIGHT, MODERATE, MORTAL, SERIOUS, severity_of
from affray_polaris.damage import Impact, damage_and_shock
from affray_polaris.other_games import points_of
from affray_polaris.sheet import sheet_of
from affray_polaris.system import plugin
from affray_polaris.wounds import minor_damage_limit

# Tuned with benchmarks/battles.py. A bad wound's penalty and shock all but end a soldier's fight.
SHARES = {0: 0.0, LIGHT: 0.01, MODERATE: 0.05, SERIOUS: 0.22, CRITICAL: 0.7, MORTAL: 1.0}

troops = plugin.rule("troops", "Among troops, each wound counts for a share of what fells a member.")


@troops.on(hooks.reduce, last=True)
def count_as_a_share(ctx: Context, blow: Blow) -> Blow | None:
    """Shock that is worse than the wound counts as a wound one step lighter than itself."""
    if not (isinstance(blow.detail, Impact) and ctx.has(ctx.target, BODIES_AT_FIRST, 2)):
        return None
    amount, shock = damage_and_shock(blow, blow.detail)
    severity = min(max(severity_of(amount), severity_of(shock) - 1), MORTAL)
    share = 1 if 0 < minor_damage_limit(ctx, ctx.target) <= amount else SHARES[severity]
    return blow._replace(amount=round(share * points_of(sheet_of(ctx.target))), detail=None)
