"""What only the rules can say of a fight in progress: a whole sheet, and what stands in the way of an order."""

from typing import NamedTuple

from affray import hookspecs
from affray.engine.model.combatants import Combatant, Holder
from affray.engine.model.tracks import ORDER
from affray.engine.plugins.sheets import Hint
from affray.engine.runner import blaming
from affray.table.commands.menu import objection, offered_words
from affray.table.commands.set_values import also_lacking
from affray.table.history.stored import StoredFight
from affray.table.loaded_fight import LoadedFight


class SheetView(NamedTuple):
    """Somebody's figures, and what they have left."""

    lines: list[str]
    uses: list[tuple[str, int, int]]
    """Each thing that can be used only so often: its name, how many are left, and out of how many."""


def sheet_view(loaded: LoadedFight, who: Combatant) -> SheetView:
    """Return somebody's sheet."""
    with blaming(loaded.scene.rulebook), loaded.ctx.supposing(who):
        answers = hookspecs.uses_left(loaded.ctx, who)
        lines = [line for sheet in who.sheets for line in sheet.stat_block() if line]
    return SheetView(lines, [each for answer in answers for each in answer or ()])


def objections(loaded: LoadedFight) -> dict[int, str]:
    """Return, by combatant's number, why each standing order would be refused as things stand."""
    return {
        who.id: reason
        for who, order in list(loaded.state.tracks[ORDER].items())
        if order
        and isinstance(who, Combatant)
        and loaded.ctx.standing(who)
        and (reason := objection(loaded, who, order))
    }


def offers_words(loaded: LoadedFight, who: Holder) -> bool:
    """Tell whether somebody's order can now be made of words which an action offers."""
    if not isinstance(who, Combatant):
        return False
    return any(
        offered_words(loaded, who, each) for each in loaded.scene.rulebook.actions[who.system].values()
    )


def stat_wanted(loaded: LoadedFight) -> tuple[Hint, list[str]] | None:
    """Return how to ask for the stat that the fight is waiting for, and whom the answer is for."""
    if not (stat := loaded.asks("stat")):
        return None
    lacking = also_lacking(loaded, stat)
    return type(lacking[0].sheets[0]).hints().get(stat.about, Hint(stat.about)), [who.name for who in lacking]


def faces_so_far(fight: StoredFight) -> list[int]:
    """Return the dice that have been given for the roll that is waiting for more."""
    if not (fight.waits and fight.steps and (wait := fight.waits[-1])["kind"] == "dice"):
        return []
    start = f"{wait['id']} {wait['about']} d"
    faces = [face for key, face in fight.steps[0]["kept"] if key.startswith(start)]
    done = (roll for roll in wait["rolls"] if (roll["who"], roll["purpose"]) == (wait["who"], wait["about"]))
    return faces[sum(len(roll["fallen"]) for roll in done) :]
