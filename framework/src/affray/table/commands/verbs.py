"""The verb of an order: which action some words name, and what to offer when they name none."""

from collections.abc import Iterator, Mapping, Sequence

from affray.engine.combat.turns import PASS, TACTIC
from affray.engine.model.combatants import Combatant
from affray.engine.plugins.actions import VERB, Action, Shorthand
from affray.languages import current_language
from affray.messages import Message, forms_of, message, translated
from affray.spelling import ambiguous, fold, matches
from affray.table.commands.names import phrases
from affray.table.loaded_fight import LoadedFight
from affray.vocabulary import translations


def verbs(loaded: LoadedFight, who: Combatant) -> dict[str, str]:
    """Return each spelling of an action that somebody can be ordered to do, with the action's name."""
    actions = loaded.scene.rulebook.actions[who.system].values()
    names = [*(action.name for action in actions), PASS.action, TACTIC]
    spellings = {each: name for name in names[::-1] for each in translations(name)}
    spellings |= {alias: action.name for action in actions for alias in action.aliases}
    return spellings | {name[:]: name for name in names}


def _spelt(spellings: Mapping[str, object], words: Sequence[str]) -> tuple[str, Sequence[str]] | None:
    """Return the longest spelling that the first words give in full, and the words after them."""
    exact = {fold(spelling): spelling for spelling in spellings}
    for phrase, rest in phrases(words):
        key = fold(phrase)
        if found := exact.get(key) or exact.get(key.removesuffix("s")) or exact.get(key.removesuffix("es")):
            return found, rest
    return None


def read_verb(spellings: Mapping[str, str], words: Sequence[str]) -> tuple[str, Sequence[str]] | None:
    """Return the action that the first words name, and the words after them."""
    if spelt := _spelt(spellings, words):
        return spellings[spelt[0]], spelt[1]
    begun = [(each, spellings[each]) for each in (matches(words[0], spellings) if words else ())]
    # A beginning is first taken for English, so that a new translation makes no old line ambiguous.
    english = [name for each, name in begun if each not in translations(name)]
    if not english and words and begins_a_phrase(spellings, words):
        return None
    # The "vade" of "vade retro" is no beginning, since "va" begins many another phrase.
    found = list(dict.fromkeys(english or (name for each, name in begun if " " not in each)))
    if len(found) > 1 and not begins_a_phrase(spellings, words):
        raise ambiguous(words[0], found)
    return (found[0], words[1:]) if len(found) == 1 else None


def begins_a_phrase(spellings: Mapping[str, str], words: Sequence[str]) -> bool:
    """Tell whether the first word is one like the "se" of "se cache", which names no action without the next."""
    start = f"{words[0].lower()} "
    return len(words) > 1 and any(
        each.startswith(start) and each in translations(name) for each, name in spellings.items()
    )


def read_shorthand(
    loaded: LoadedFight, who: Combatant, words: Sequence[str]
) -> tuple[Action, Shorthand, Sequence[str]] | None:
    """Return the shorthand that the first words give in full, unless they give an action's own verb."""
    spellings = {
        each: (action, shorthand)
        for action in loaded.scene.rulebook.actions[who.system].values()
        for shorthand in action.shorthands
        for each in (shorthand.verb, *translations(shorthand.verb))
    }
    if not (found := _spelt(spellings, words)):
        return None
    own = _spelt(verbs(loaded, who), words)
    return None if own and len(own[1]) <= len(found[1]) else (*spellings[found[0]], found[1])


def sharing_a_verb(loaded: LoadedFight, who: Combatant, action: Action, verb: str) -> Iterator[Action]:
    """Yield the other actions that a verb may name: in French, "lance" both casts and throws."""
    for other in loaded.scene.rulebook.actions[who.system].values():
        if other is not action and fold(verb) in map(fold, translations(other.name)):
            yield other


def as_typed(word: str) -> str:
    """Translate a word. An action's second spelling, after its infinitive, is the one that follows a name."""
    forms = forms_of(word, current_language()) if type(word) is Message and word.context == VERB else []
    return forms[1] if forms[1:] else translated(word)


def nearest_verb(word: str, spellings: Mapping[str, str]) -> str:
    """Offer, in the form that follows a name, the action whose verb was all but typed."""
    from difflib import get_close_matches

    by_key = {fold(each): each for each in spellings}
    # Verbs are short and end alike, so that at the usual cutoff of 0.6 nearly any word is like one.
    for key in get_close_matches(fold(word)[:100], by_key, n=1, cutoff=0.78):
        forms = translations(spellings[near := by_key[key]])
        offer = forms[1] if near in forms and forms[1:] else near[:]
        return " " + message('Did you mean "{name}"?', name=offer)
    return ""
