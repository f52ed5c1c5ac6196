"""Puts the names of the bestiary's weapons and spells into the catalogue. Only the extractor imports it."""

from affray import message
from affray_d20pool.game import BESTIARY

for _each in BESTIARY:
    for _means in (*_each.keys.get("weapons", ()), *_each.keys.get("spells", ())):
        message(_means["name"])
