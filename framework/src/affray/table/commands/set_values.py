"""The line `set`, which changes a fate, a track or a key of a sheet."""

import re
from collections.abc import Sequence
from typing import Any

from affray import hookspecs
from affray.engine.combat.blows import recover, suffer
from affray.engine.combat.conditions import lift
from affray.engine.contexts.base import Context
from affray.engine.contexts.questions import Question
from affray.engine.model.agenda import Entry
from affray.engine.model.combatants import NOBODY, Combatant
from affray.engine.model.encounter import Entrant, checked
from affray.engine.model.scene import place_of
from affray.engine.model.tracks import (
    FATE,
    FATE_LABELS,
    POSITION,
    REAR,
    ROSTER_NAME,
    Fate,
    Track,
)
from affray.engine.model.values import Blow, Recovery
from affray.engine.plugins.host import HOST
from affray.engine.plugins.sheets import Model
from affray.errors import AffrayError
from affray.messages import message
from affray.spelling import fold, look_up, match
from affray.table.commands.damage import DIRECT, MAX_POINTS
from affray.table.commands.names import Names, phrases
from affray.table.commands.supplies import set_count
from affray.table.files.text import MAX_NESTING, parsed_toml
from affray.table.loaded_fight import LoadedFight
from affray.vocabulary import Keyword, by_spelling

SET = HOST.wording("set", "{who}: {what} is now {value}.", aside="{remark}", secret=True)
FATED = HOST.wording("fated", "{who}: {fate}.")

_TO, _FATE = Keyword("to (set Ann hp to 5)"), Keyword("fate")
_YES, _NO = Keyword("yes|true"), Keyword("no|false")


def set_(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Set a fate, a track, or a key of the sheet."""
    targets, rest = Names(loaded.state).leading(words)
    whole = _FATE.removed(" ".join(rest))
    # Only the first such word, since a value may hold one too.
    sign = [at for at, word in enumerate(rest[:-1]) if word == "=" or word in _TO][:1]
    rest = [word for at, word in enumerate(rest) if at not in sign]
    if fate := fate_called(whole) or fate_called(_FATE.removed(" ".join(rest))):
        _set_fate(loaded, targets, fate)
        return
    if len(rest) < 2:
        raise AffrayError(
            message(
                'Say what, and its value: "set {target} position 12", or a fate such as "standing".',
                target=targets[0],
            )
        )
    stat = loaded.asks("stat")
    lacking = also_lacking(loaded, stat) if stat and stat.who in targets else []
    for who in targets:
        asked = stat and who in lacking and fold(rest[0]) in by_spelling([stat.about])
        known = [] if asked else [POSITION, *loaded.scene.rulebook.tracks_of(who.system)[::-1]]
        by_name = {track.name: track for track in known}
        tracks = {
            key: by_name[name]
            for key, name in by_spelling([each.name for each in known][::-1], "affray").items()
        }
        found = (
            (tracks[fold(name)], value) for name, value in phrases(rest) if value and fold(name) in tracks
        )
        named = next(found, None)
        if named:
            _set_track(loaded, who, named[0], " ".join(named[1]))
        elif Entrant.key_called(rest[0]) == "rank":
            rank = match(rest[1], (message("front"), message("rear")), message("rank"))
            loaded.ctx.set(who, REAR, rank == "rear")
            loaded.say(SET, who=who, what=message("rank"), value=rank, remark="")
        elif asked or not set_count(loaded, who, rest):
            set_stat(loaded, who, rest[0], " ".join(rest[1:]))
    if stat and loaded.asks("stat") is stat:
        loaded.resume()


def fate_called(text: str) -> Fate | None:
    """Return the fate that a text names, in any language."""
    label = by_spelling(FATE_LABELS.values()).get(fold(text))
    return Fate(label) if label else None


def kill(loaded: LoadedFight, words: Sequence[str]) -> None:
    """Make some combatants dead."""
    _set_fate(loaded, Names(loaded.state).only(words), Fate.DEAD)


def _set_fate(loaded: LoadedFight, targets: list[Combatant], fate: Fate) -> None:
    for who in targets:
        loaded.ctx.set(who, FATE, fate)
        for track in loaded.scene.rulebook.fatal if fate is Fate.STANDING else ():
            if track.condition and loaded.ctx.has(who, track):
                lift(loaded.ctx, who, track)
    loaded.say(FATED, who=targets, fate=fate)
    loaded.forget_the_fallen(loaded.state.depth)


def also_lacking(loaded: LoadedFight, stat: Question) -> list[Combatant]:
    """Return the one whose stat is asked for, and the other copies of that name that lack it too."""
    asked = stat.who
    assert isinstance(asked, Combatant)
    copies = Names(loaded.state).groups.get(loaded.scene.origins[asked].entrant.name, [])
    return [
        who for who in copies if who.system == asked.system and getattr(who.sheets[0], stat.about, 0) is None
    ] or [asked]


def _set_track(loaded: LoadedFight, who: Combatant, track: Track[Any], text: str) -> None:
    ctx, kind = loaded.ctx, type(track.default)
    try:
        if track is POSITION:
            value: Any = round(float(text.rstrip("m ").replace(",", ".")) * 100)
        elif kind is bool:
            value = look_up(text, dict.fromkeys(_YES, True) | dict.fromkeys(_NO, False), message("answer"))
        elif track.default is NOBODY:
            value = NOBODY if fold(text) in by_spelling([NOBODY.name]) else ctx.named(text)
        elif kind in (int, str):
            # A large number may be typed as it is shown.
            grouped = kind is int and re.fullmatch(r"\d{1,3}(?:[,\s]\d{3})+", text)
            value = kind(re.sub(r"\D", "", text) if grouped else text.replace("−", "-"))
        else:
            raise AffrayError(message("{track} holds nothing that can be typed.", track=track.name))
    except (ValueError, OverflowError):
        raise AffrayError(
            message(
                '{track} is yes or no, and not "{text}".'
                if kind is bool
                else '{track} is a number, and not "{text}".',
                track=track.name,
                text=text,
            )
        ) from None
    if kind is int and abs(value) > 100 * MAX_POINTS:
        raise AffrayError(message("{text} is too large for {track}.", text=text, track=track.name))
    remark = ""
    if track is loaded.scene.rulebook.plugins[who.system].health and (value > 0) != ctx.has(who, track):
        # Crossing zero fells or revives, and how is for the rules to say. They do not heal the dead.
        change = value - ctx.get(who, track)
        if change > 0 and ctx.get(who, FATE) is Fate.DEAD:
            ctx.set(who, FATE, Fate.DOWN)
        crossing = recover(Recovery(change, tags=DIRECT)) if change > 0 else suffer(Blow(-change, DIRECT))
        ctx.unattended = True
        loaded.at_once([Entry(crossing, NOBODY, who)])
        if change > 0 and not ctx.standing(who):
            remark = message('still down, until "set {who} standing"', who=who)
    elif track.troops and value <= 0 and ctx.standing(who):
        ctx.set(who, FATE, Fate.DOWN)
        loaded.forget_the_fallen(loaded.state.depth)
    ctx.set(who, track, value)
    if track.out_of and ctx.has(who, track.out_of) and ctx.exceeds((who, track), (who, track.out_of)):
        remark = remark or message("above the full {full}", full=ctx.get(who, track.out_of))
    loaded.say(SET, who=who, what=track.name, value=text, remark=remark)
    for gauge in loaded.scene.rulebook.tracks_of(who.system):
        if gauge.out_of is track and ctx.get(who, gauge) > value:
            _set_track(loaded, who, gauge, str(value))


def read_value(text: str) -> Any:
    """Read a value as an encounter file would give it. Bare text needs no quotes."""
    try:
        return parsed_toml(f"value = {text}")["value"]
    except ValueError:
        return text


def _parts_with(sheet: Model, key: str) -> dict[str, type[Model]]:
    """Return, by their own keys, the tables of a sheet that have a key."""
    parts = {name: type(getattr(sheet, name)) for name in type(sheet).model_fields}
    return {name: each for name, each in parts.items() if issubclass(each, Model) and each.key_called(key)}


def set_stat(loaded: LoadedFight, who: Combatant, key: str, text: str) -> None:
    """Replace somebody's sheet by one with another value for a key, or for a dotted path of keys."""
    keys = loaded.scene.origins[who].entrant.model_dump(exclude_defaults=True)
    table, (*path, last) = keys, key.split(".")
    sheet, parts = type(who.sheets[0]), _parts_with(who.sheets[0], key)
    if len(parts) == 1 and not (path or Entrant.key_called(key) or sheet.key_called(key)):
        # "set Ann str 18" is about the one table of her sheet that has such a key.
        path = list(parts)
    if Entrant.key_called(key) in ("side", "count", "system", "hidden", "orders", "rolls", "aloft"):
        raise AffrayError(message('{key} is not set so. "help" lists the lines.', key=key))
    if len(path) >= MAX_NESTING:
        raise AffrayError(message("Keys may nest at most {most} deep.", most=MAX_NESTING))

    def spelt(part: str) -> str:
        def meant(word: str) -> str:
            models = (Entrant, sheet) if table is keys else parts.values()
            return next(filter(None, (each.key_called(word) for each in models)), fold(word))

        return next((known for known in table if meant(known) == meant(part)), part)

    for part in path:
        table = table.setdefault(spelt(part), {})
        if not isinstance(table, dict):
            raise AffrayError(
                message(
                    "{part} has no keys of its own. Set the whole of it, as an encounter file gives it.",
                    part=part,
                )
            )
    table[spelt(last)] = read_value(text)
    loaded.scene_changed = True
    name = loaded.ctx.get(who, ROSTER_NAME) or who.name[:]
    loaded.scene.rewrite(who, checked(Entrant, keys, place_of(who.name)))
    on_roster = fold(name) in map(fold, loaded.on_roster())
    if on_roster and who.name != name:
        loaded.ctx.set(who, ROSTER_NAME, name)
    remark = message("for this fight; the roster keeps its own sheet") if on_roster else ""
    loaded.say(SET, who=who, what=key, value=text, remark=remark)
    if (hookspecs.sheet_changed, who.system) in loaded.scene.rulebook.answered:
        loaded.at_once([Entry(heed_the_sheet(), who, NOBODY)])


@HOST.step(always=True)
def heed_the_sheet(ctx: Context) -> None:
    """The rules hear that the actor's sheet has changed."""
    hookspecs.sheet_changed(ctx)
