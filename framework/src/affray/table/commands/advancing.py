"""The lines that move a fight on, and those that answer what it is waiting for."""

from collections.abc import Sequence

from affray.dice.notation import parse
from affray.dice.ranges import without_range
from affray.engine.contexts.base import Context
from affray.engine.contexts.interactive import choice_key
from affray.engine.interventions import give_answer, restart_round
from affray.engine.model.agenda import Entry
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.tracks import FATE, Fate
from affray.engine.plugins.host import HOST
from affray.engine.runner import between_rounds, is_over
from affray.errors import AffrayError
from affray.messages import message
from affray.spelling import matches
from affray.table.commands.words import ROUND
from affray.table.loaded_fight import LoadedFight
from affray.vocabulary import typed_word

DANGER = HOST.wording("danger", "Stopped, with {who} in danger.", secret=True)
AGAIN = HOST.wording("again", "Round {round} begins again.", public="round")
ROLLED = HOST.wording("rolled", "{dice} gives {total}.", secret=True)

LONG = HOST.wording(
    "long", 'Stopped, since one line tells at most {most:,} events. "auto" goes on.', secret=True
)

CAREFULLY = typed_word("carefully")
OVER = message("The fight is over.")
MAX_EVENTS = 40_000
"""After which a line begins no further round. Each takes some 5 kB until it is stored."""


def next_(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Go on until a person is needed or the round ends. In `next round`, tactics fill in orders."""
    if words and " ".join(words) not in ROUND:
        raise AffrayError(message('Say "next" or "next round".'))
    if is_over(loaded.state):
        loaded.message = OVER
    elif wait := loaded.waiting:
        if (how := wait.resumption).until != "now":
            loaded.waits[-1] = wait._replace(
                resumption=how._replace(until="round", by_tactic=how.by_tactic or bool(words))
            )
        loaded.dice_source.policy.answering = loaded.asks("dice")
        loaded.resume()
    else:
        loaded.go("round", by_tactic=bool(words))


def auto(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Play to the end of the fight, by tactics and with the generator's dice; `carefully`, only while it is safe."""
    if words and not matches(" ".join(words), [CAREFULLY]):
        raise AffrayError(message('Say "auto" or "auto carefully".'))
    if is_over(loaded.state):
        loaded.message = OVER
        return
    loaded.waits.clear()
    loaded.ctx.unattended = True
    already = _in_danger(loaded)
    while not (is_over(loaded.state) or loaded.waiting):
        if len(loaded.ctx.events) > MAX_EVENTS:
            loaded.say(LONG, most=MAX_EVENTS)
            return
        loaded.go("round")
        plights = _in_danger(loaded) if words else {}
        worse = [who for who, plight in plights.items() if plight != already.get(who)]
        if worse and not is_over(loaded.state):
            loaded.say(DANGER, who=worse)
            return


def _in_danger(loaded: LoadedFight) -> dict[Combatant, object]:
    """Return the plight of each player's character who is down, at half health or, with no such measure, hurt."""
    scene, state = loaded.scene, loaded.state
    plights: dict[Combatant, object] = {}
    for side in scene.players or scene.sides:
        for who in state.members[side]:
            health = scene.rulebook.plugins[who.system].health
            left = state.read(who, health) if health else 0
            full = state.read(who, health.out_of) if health and health.out_of else 0
            if state.read(who, FATE) is not Fate.STANDING or not full or 2 * left <= full:
                plights[who] = (state.read(who, FATE), left)
    return plights


def answer_dice(loaded: LoadedFight, words: Sequence[str] = ()) -> None:
    """Give the typed dice to the roll that is waiting, or roll that one, or roll the dice that the words give."""
    question, dice, policy = loaded.asks("dice"), " ".join(words), loaded.dice_source.policy
    if dice and not (question and parse(dice) == parse(question.dice or "0")):
        parse(dice)
        loaded.at_once([Entry(roll_freely(dice), NOBODY, NOBODY)])
        return
    if not question:
        raise AffrayError(
            message(
                'No roll is waiting. Real dice go on the line that needs them: "now Ann attack Bob = 17 6".'
            )
        )
    policy.answering, policy.waived = question, not loaded.dice_source.typed
    loaded.resume()


@HOST.step()
def roll_freely(ctx: Context, expression: str) -> None:
    """The game master rolls some dice, on which no rule depends."""
    dice, _, purpose = (part.strip() for part in expression.partition("#"))
    ctx.say(ROLLED, dice=dice, total=ctx.roll(without_range(dice), purpose or message("roll")))


def answer_choice(loaded: LoadedFight, line: str) -> bool:
    """Take a line as the answer to an open question, if it is one."""
    if not (question := loaded.asks("choice")) or len(found := matches(line, question.choices)) != 1:
        return False
    give_answer(loaded.state, choice_key(question), found[0])
    loaded.resume()
    return True


def again(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Begin the round again, with everybody as they now are."""
    state = loaded.state
    if words:
        raise AffrayError(message('Nothing follows "again".'))
    loaded.waits.clear()
    if state.round and not between_rounds(state):
        loaded.say(AGAIN, round=state.round)
    restart_round(state)
