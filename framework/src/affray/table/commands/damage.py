"""The lines by which the game master hurts and heals."""

import re
from collections.abc import Sequence

from affray import hookspecs
from affray.dice.expression import bounds
from affray.dice.notation import parse
from affray.engine.combat.blows import recover, reduced, suffer
from affray.engine.combat.kinds import KINDS, MATERIALS, PHYSICAL, kind_called
from affray.engine.contexts.base import Context
from affray.engine.contexts.questions import Question
from affray.engine.model.agenda import Entry
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.tracks import FATE, SAVING_AGAINST, Fate
from affray.engine.model.values import Blow, Recovery
from affray.engine.plugins.host import HOST
from affray.errors import AffrayError
from affray.messages import message
from affray.spelling import fold, suggest
from affray.table.commands.names import Names
from affray.table.commands.words import ARTICLE
from affray.table.loaded_fight import LoadedFight
from affray.vocabulary import Keyword, by_spelling, typed_word

SAVES = HOST.wording("saves", "{target} saves.", several="{target} save.")
FAILS = HOST.wording("fails_to_save", "{target} fails to save.", several="{target} fail to save.")

CAUSE = HOST.wording("cause", "Cause: {text}.", secret=True)
NOTHING = HOST.wording("nothing", "That comes to nothing.")

DIRECT = frozenset(["direct"])
MAX_POINTS = 1_000_000

_PLAIN = Blow(0, DIRECT)
_FILLERS = Keyword("and|damage|of|points|hp|oil (passed over after an amount)")
_SAVE, _AGAINST = Keyword("save|saves"), Keyword("vs.|vs|against")
_HALF, _NONE = Keyword("for half|half|halves"), Keyword("for none|none|negates")
_AMOUNT = Keyword("for (an amount)")
_FROM = Keyword("from|by|because of (the cause of some damage)")
_FULLY = Keyword("full|fully|to full|completely (heal Ann fully)")


def hurt(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Deal damage by the targets' own rules, with no roll to hit and no armour, and perhaps a save each."""
    text, save = " ".join(words), None
    wording = rf"[, ]+{_SAVE}\b(?: {_AGAINST}(?!\w))?(.*?)[, ]*(?:{_HALF}|({_NONE}))?$"
    if found := re.search(wording, text, re.IGNORECASE):
        text, save = text[: found.start()], (ARTICLE.removed(found[1].strip()), not found[2])
    targets, rest = Names(loaded.state).leading(text.split())
    said, *cause = re.split(f"(?i) {_FROM} ", _AMOUNT.removed(" ".join(rest)), maxsplit=1)
    if cause:
        loaded.say(CAUSE, text=cause[0])
        # "From the fire" is a kind, and "from the fire giant" is not.
        said += f" {kind}" if kind_called(kind := ARTICLE.removed(cause[0])) else ""
    rest, blow = _take_kinds(loaded, said.split())
    amount = _amount(targets[0], rest, typed_word("hurt"))
    loaded.at_once([Entry(by_decree(amount, tuple(targets), False, save, blow), NOBODY, NOBODY)])


def _take_kinds(loaded: LoadedFight, words: Sequence[str]) -> tuple[Sequence[str], Blow]:
    """Part the words after the amount from it, and return them as a blow that lacks only its amount."""
    # Dice notation has no word of letters alone.
    first = next(
        (at for at, word in enumerate(words) if at and re.fullmatch(r"[^\W\d]{2}\D*|[dD]['’]\D+", word)),
        len(words),
    )
    text = re.sub(r"(?i)\b(?:cold iron|fer froid)\b", "iron", " ".join(words[first:]))
    own = by_spelling(kind for plugin in loaded.scene.rulebook.plugins.values() for kind in plugin.kinds)
    kinds, plus = set(), 0
    for word in re.findall(r"\+ ?\d{1,2}\b|[^\s,'’+]+|\+", text):
        if re.fullmatch(r"\+ ?\d+", word) and "magic" in kinds:
            plus = int(word[1:])
        elif kind := kind_called(word) or own.get(fold(word)):
            kinds.add(kind)
        elif word not in _FILLERS:
            raise AffrayError(
                message('"{word}" is no kind of damage.', word=word) + suggest(word, [*KINDS, *own.values()])
            )
    source = "weapon" if plus or kinds & (PHYSICAL | MATERIALS) else ""
    return words[:first], Blow(0, DIRECT, None, frozenset(kinds), plus or int("magic" in kinds), source)


def heal(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Heal by the targets' own rules."""
    targets, rest = Names(loaded.state).leading(words)
    said = [str(MAX_POINTS)] if " ".join(rest) in _FULLY else _AMOUNT.removed(" ".join(rest)).split()
    while said and said[-1] in _FILLERS:
        said.pop()
    amount = _amount(targets[0], said, typed_word("heal"))
    loaded.at_once([Entry(by_decree(amount, tuple(targets), True, None), NOBODY, NOBODY)])


def _amount(target: Combatant, words: Sequence[str], verb: str) -> str:
    if not words or kind_called(words[0]):
        raise AffrayError(
            message(
                'Say how much: "{verb} {target} 6", or "{verb} {target} 1d8".', verb=verb, target=target.name
            )
        )
    amount = " ".join(words)
    low, high = bounds(parse(amount))
    if high < 0 or low > MAX_POINTS:
        raise AffrayError(
            message(
                "The line {verb} takes from 0 to {most:,} points, and not {amount}.",
                verb=verb,
                most=MAX_POINTS,
                amount=amount,
            )
        )
    return amount


@HOST.step()
def by_decree(
    ctx: Context,
    amount: str,
    targets: tuple[Combatant, ...],
    healing: bool,
    save: tuple[str, bool] | None,
    blow: Blow = _PLAIN,
) -> None:
    """Some are hurt or healed because the game master says so. One roll serves for all."""
    term = parse(amount)
    points = (
        term
        if isinstance(term, int)
        else max(ctx.roll(amount, message("healing") if healing else message("damage")), 0)
    )
    if not points:
        ctx.say(NOTHING)
    for who in targets if points else ():
        if healing:
            ctx.then(recover(Recovery(points, tags=DIRECT)), target=who)
        elif save is None:
            ctx.then(_take(blow._replace(amount=points)), target=who)
        elif ctx.get(who, FATE) not in (Fate.DEAD, Fate.FLED) or len(targets) == 1:
            ctx.then(save_against(points, *save, blow), target=who)


@HOST.step()
def _take(ctx: Context, blow: Blow) -> None:
    # A bare number is the game master's last word. One with a kind is for the rules to weigh.
    ctx.then(suffer(reduced(ctx, blow) if blow.kinds else blow))


@HOST.step()
def save_against(ctx: Context, points: int, against: str, halves: bool, blow: Blow = _PLAIN) -> None:
    """The target saves by their own rules or, if those have no saves, as the game master says."""
    ctx.set(ctx.target, SAVING_AGAINST, blow.kinds)
    saved = hookspecs.save(ctx, ctx.target, against)
    ctx.set(ctx.target, SAVING_AGAINST, frozenset())
    if saved is None:
        question = Question(
            "choice", ctx.target, message("Does the save succeed?"), (message("yes"), message("no"))
        )
        saved = not ctx.unattended and ctx._ask(question) == "yes"
        ctx.say(SAVES if saved else FAILS)
    if points := points // 2 * halves if saved else points:
        ctx.then(_take(blow._replace(amount=points, tags=blow.tags.union(["saved"] * saved))))
