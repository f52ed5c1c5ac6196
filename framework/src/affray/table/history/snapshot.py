"""Writes a fight's scene and state as a snapshot, and reads them back."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby

from affray import hookspecs
from affray.engine.combat.conditions import wear_off
from affray.engine.contexts.questions import StopToAsk
from affray.engine.contexts.silent import SilentContext
from affray.engine.model.agenda import Entry, Moment, parts_of
from affray.engine.model.codec import Codec, GoneError
from affray.engine.model.combatants import Combatant
from affray.engine.model.encounter import Encounter, Entrant
from affray.engine.model.scene import Origin, Scene
from affray.engine.model.state import State
from affray.engine.plugins.plugin import Plugin
from affray.engine.runner import is_over, winner
from affray.errors import PluginError
from affray.messages import filled, joined, message, parsed
from affray.table.history.stored import Declared, Snapshot, StoredCombatant, StoredFight, section

SCENE_KEYS = ("encounter", "side/", "entrant/", "who/")


def dump_scene(scene: Scene) -> Snapshot:
    """Copy the encounter, the sheets as they were written, and what the plugins declare for display."""
    snapshot: Snapshot = {"encounter": scene.encounter.model_dump(mode="json", exclude={"combatant"})}
    snapshot |= {f"side/{side.id}": side.name for side in scene.sides}
    snapshot["players"] = [side.name for side in scene.players]
    firsts: dict[int, int] = {}
    summaries: dict[tuple[int, ...], str] = {}
    ctx = SilentContext(State(scene, 0))
    for who, (entrant, copy) in scene.origins.items():
        first = firsts.setdefault(id(entrant), who.id)
        if first == who.id:
            snapshot[f"entrant/{first}"] = entrant.model_dump(mode="json", exclude_defaults=True)
        if (sheets := tuple(map(id, who.sheets))) not in summaries:
            summaries[sheets] = summary_of(ctx, who)
        snapshot[f"who/{who.id}"] = stored = StoredCombatant(
            name=who.name,
            side=who.side.id,
            system=who.system,
            entrant=first,
            copy=copy,
            summary=summaries[sheets],
        )
        if what := scene.not_played(who):
            stored["not_played"] = what
        if supplies := who.sheets[0].supplies():
            stored["supplies"] = [list(each) for each in supplies]
    return snapshot | {"declared": _declared(scene)}


def _declared(scene: Scene) -> Declared:
    book, codec = scene.rulebook, Codec(scene)
    return {
        "tracks": {
            key: {
                "name": track.name,
                "default": codec.dump(track.default),
                "condition": track.condition,
                "health": any(track is plugin.health for plugin in book.plugins.values()),
                "troops": track.troops,
                "out_of": track.out_of.key if track.out_of else None,
                "systems": sorted(book.scopes.get(track.plugin, ())),
                "fleeting": track.fleeting,
            }
            for key, track in codec.tracks.items()
            if track.shown or track.condition
        },
        "boxes": [
            {
                "title": title,
                "grave": list(grave),
                "labels": [*rows, *next(iter(rows.values()), ())],
                "systems": sorted(book.scopes[plugin.name]),
                "rows": {
                    row: {column: [track.key, boxes] for column, (track, boxes) in cells.items()}
                    for row, cells in rows.items()
                },
            }
            for plugin in book.plugins.values()
            for title, rows, grave in plugin.panels.values()
        ],
        "lasting": {
            system: {
                track.key: codec.dump(track.default) for track in book.tracks_of(system) if track.lasting
            }
            for system in book.systems
        },
        "seconds": book.clock.seconds,
        "marks": list(book.clock.marks),
        "domains": {system: book.plugins[system].domain for system in book.systems},
    }


def summary_of(ctx: SilentContext, who: Combatant) -> str:
    """Return somebody's figures on one line, as the fight's rules make them."""
    figures = [sheet.summary() for sheet in who.sheets]
    with suppress(StopToAsk):
        figures[0] = hookspecs.summary(ctx, who) or figures[0]
    return joined(filter(None, figures), "; ")


def load_scene(snapshot: Snapshot, available: Mapping[str, Plugin]) -> Scene:
    """Read the stored sheets with the plugins as they are now."""
    scene = Scene(Encounter.model_validate(snapshot["encounter"]), available)
    sides = {number: scene.side(name, number) for number, name in section(snapshot, "side").items()}
    entrants = {number: Entrant.model_validate(data) for number, data in section(snapshot, "entrant").items()}
    for number, who in section(snapshot, "who").items():
        scene.add_combatant(
            number, who["name"], sides[who["side"]], Origin(entrants[who["entrant"]], who["copy"])
        )
    return scene


def dump_state(state: State) -> Snapshot:
    """Copy everything that rules change."""
    codec, victor = Codec(state.scene), winner(state)
    snapshot: Snapshot = {
        "seed": state.generator.seed,
        "draws": state.generator.draws,
        "time": state.time,
        "beat": state.beat,
        "outcome": {"over": is_over(state), "winner": victor and victor.name},
    }
    for track, values in state.tracks.items():
        key, default = track.key, track.default
        try:
            snapshot |= {
                f"track/{key}/{who.id}": codec.dump(value)
                for who, value in values.items()
                if value != default
            }
        except TypeError as error:
            raise PluginError(
                message("The track {key} has a bad value: {error}.", key=key, error=error)
            ) from error
    for depth, entry in enumerate(state.stack):
        snapshot[f"stack/{depth}"] = dict(codec.dump_entry(entry), **dict(_display(entry, state.scene)))
    for time, entries in groupby(state.agenda, lambda entry: entry.time):
        for place, entry in enumerate(entries):
            snapshot[f"agenda/{time}/{place}"] = dict(
                codec.dump_entry(entry), **dict(_display(entry, state.scene))
            )
    return snapshot


def _display(entry: Entry, scene: Scene) -> Iterator[tuple[str, object]]:
    """Yield what `status` shows of a waiting step, which it cannot work out without the plugins."""
    step = entry.call.step
    if step.always and not any(step is each.step for each, _ in scene.rulebook.every_round):
        yield "always", True
    if step is wear_off:
        yield "ends", entry.call.args[0].key
    if step.label and entry.time >= 0:
        _, moment, tick = parts_of(entry.time)
        named = {str(at): each for at, each in enumerate(entry.call.args)} | {
            "actor": entry.actor,
            "target": entry.target,
        }
        yield (
            "label",
            filled(step.label, {name: named[name] for _, name, _, _ in parsed(step.label) if name in named}),
        )
        yield "when", scene.rulebook.clock.label(tick) if moment is Moment.TURN else ""


def load_state(snapshot: Snapshot, scene: Scene) -> tuple[State, Snapshot, list[str]]:
    """Rebuild the state. Also return the tracks and the steps that the plugins no longer declare."""
    codec, state = Codec(scene), State(scene, snapshot["seed"])
    state.generator.draws, state.time, state.beat = snapshot["draws"], snapshot["time"], snapshot["beat"]
    undeclared_tracks: Snapshot = {}
    stored = StoredFight(snapshot)
    for holder, tracks in stored.tracks.items():
        for key, value in tracks.items():
            try:
                state.write(scene.holders[holder], codec.track(key), codec.load(value))
            except GoneError:
                undeclared_tracks[f"track/{key}/{holder}"] = value
    gone, depth = [], len(section(snapshot, "stack"))
    for place, data in enumerate(stored.steps):
        try:
            (state.stack if place < depth else state.agenda).append(codec.load_entry(data))
        except GoneError as error:
            gone.append(str(error))
    state.stack.reverse()
    return state, undeclared_tracks, gone
