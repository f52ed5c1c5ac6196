"""The ways to begin a fight from the page."""

from pydantic import Base64Bytes, BaseModel

from affray.engine.model.encounter import Encounter
from affray.errors import AffrayError
from affray.messages import joined, message, translated
from affray.spelling import fold
from affray.store import Store
from affray.table.fight import Fight
from affray.table.files.encounters import demos, encounter_of, with_loaded
from affray.table.files.importing import import_text
from affray.table.files.plugins import installed
from affray.table.files.text import decoded, read_tables


class Opening(BaseModel):
    """The new fight's form. The first of these that is filled in counts."""

    at: str = ""
    resume: int | None = None
    example: str = ""
    encounter: Base64Bytes = b""
    file_name: str = ""
    party: str = ""
    foes: str = ""
    characters: list[str] = []
    orders: bool = False
    real_dice: bool = False


def examples() -> dict[str, Encounter]:
    """Return the installed plugins' demonstrations by name."""
    return {each.name: each for found in demos(installed().usable()[0]).values() for each in found}


def open_fight(store: Store, form: Opening) -> list[str]:
    """Make a fight the current one, and return what the game master should know of how it was read."""
    if form.resume is not None:
        store.resume(form.resume)
        return []
    notes: list[str] = []
    if form.example in (known := examples() if form.example else {}):
        encounter = known[form.example]
    elif form.encounter:
        source = form.file_name or translated(message("the encounter"))
        encounter = encounter_of(read_tables(decoded(form.encounter, source), source), source)
    else:
        encounter = _pasted(store, form, notes)
    encounter = with_loaded(encounter if form.example else store.with_roster(encounter))
    if (form.orders or form.real_dice) and not encounter.players_sides:
        notes.append(
            message(
                "Nobody has been given the orders or the real dice, since the players' side is not known."
            )
        )
    control = {"orders": "person"} if form.orders else {}
    control |= {"rolls": "real"} if form.real_dice else {}
    tables = tuple(
        {key: value for key, value in table.items() if fold(key) not in control} | control
        if encounter.is_players(table)
        else table
        for table in encounter.combatant
    )
    store.keep(Fight.start(encounter.model_copy(update={"combatant": tables})), rehearsal=bool(form.example))
    return notes


def _pasted(store: Store, form: Opening, notes: list[str]) -> Encounter:
    plugins, roster = installed().usable()[0], {each["name"]: each["table"] for each in store.roster()}
    tables: list[dict[str, object]] = [
        roster[name] | {"side": "party"} for name in form.characters if name in roster
    ]
    for side, text in (("party", form.party), ("foes", form.foes)):
        if text.strip():
            found = import_text(text, message("The party" if side == "party" else "Their foes"), plugins)
            tables += found.tables(side)
            notes += [str(each) for each in found.all_doubts()]
            notes += [
                message("Not read: {text}: {reason}", text=each.text, reason=each.reason)
                for each in found.unread
            ]
    if {table["side"] for table in tables} != {"party", "foes"}:
        raise AffrayError(joined([message("A fight needs somebody in the party, and a foe."), *notes], " "))
    rules = [name for table in tables for name in (str(table["system"]), *table) if name in plugins]
    return encounter_of({"rules": list(dict.fromkeys(rules)), "combatant": tables}, "")
