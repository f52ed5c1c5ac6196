"""Puts the bestiary's texts into the catalogue of messages. Only the catalogue's extractor imports it."""

from affray_adnd.bestiary import BESTIARY
from affray_adnd.labels import declare_labels
from affray_adnd.power import as_list
from affray_adnd.stat_block import read_figures, take_apart

for _keys in (each.keys for each in BESTIARY):
    _figures = take_apart(_keys.get("stats", ""))[0] | _keys
    _attacks = read_figures({key: _figures[key] for key in ("attacks", "damage") if key in _figures}, []).get(
        "damage"
    )
    _tables = [each for key in ("powers", "weapons") for each in _keys.get(key, ()) if isinstance(each, dict)]
    _tables += [each for table in _tables for each in as_list(table.get("effects")) if isinstance(each, dict)]
    declare_labels(
        [_figures.get(key, "") for key in ("notes", "alignment", "intelligence")],
        _keys.get("not_played", ()),
        [each.name for each in _attacks or ()],
        [table.get(key, "") for table in _tables for key in ("name", "condition", "text")],
        [sort for table in _tables for key in ("only", "spares") for sort in as_list(table.get(key))],
    )
