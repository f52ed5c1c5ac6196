"""An AD&D combatant as other games see it, measured against the ordinary soldier."""

from affray import NOBODY, Combatant, Context, Profile, hooks, total
from affray_adnd.defence import armour_class
from affray_adnd.game import HELPLESS, MAX_HP, first_condition, plugin
from affray_adnd.hit_points import count_hit_points
from affray_adnd.morale import POINTS_PER_PIP, SOLDIER_MORALE, rating
from affray_adnd.movement import USUAL_MOVE, inches_a_round
from affray_adnd.routines import MELEE
from affray_adnd.sheet import AdndSheet
from affray_adnd.situations import GROUNDED, UNSEEN, shelter
from affray_adnd.to_hit import SOLDIER_AC, SOLDIER_HITS

SOLDIER_HP = 5

other_games = plugin.rule(
    "other_games", "Armour class and hit points are described to other games as a profile.", essential=True
)


@other_games.on(hooks.profile)
def profile(ctx: Context, who: Combatant) -> Profile:
    sheet = who.sheet(AdndSheet)
    count_hit_points(ctx, who)
    points = sheet.hp[0] if sheet.hp else max(ctx.get(who, MAX_HP), 1)
    morale = rating(sheet)
    percent = morale.score * POINTS_PER_PIP[morale.dice] if morale else 100
    nerve = min(max(10 + (percent - SOLDIER_MORALE) // 5, 3), 18)
    return Profile(
        defence=SOLDIER_HITS / _faces_that_hit(ctx, who),
        stamina=points / SOLDIER_HP,
        pace=inches_a_round(ctx, who) / USUAL_MOVE,
        quickness=sheet.abilities.dexterity,
        nerve=sheet.abilities.wisdom if sheet.levels and not sheet.morale else nerve,
        presence=sheet.abilities.charisma,
        points=points,
    )


def _faces_that_hit(ctx: Context, who: Combatant) -> float:
    """Return on how many faces of his d20 the soldier hits. Past the last, each point still counts a little."""
    if first_condition(ctx, who, HELPLESS):
        return 20
    faces = (
        SOLDIER_HITS + total(armour_class(ctx, who, NOBODY, MELEE)) - SOLDIER_AC + total(shelter(ctx, who))
    )
    faces += 4 * bool(first_condition(ctx, who, GROUNDED)) - 4 * bool(first_condition(ctx, who, UNSEEN))
    return min(faces, 20) if faces >= 1 else 1 / (1 + (1 - faces) / 10)
