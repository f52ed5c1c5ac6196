"""Every spell's words, for the catalogue of messages. Nothing but the extractor imports this."""

from affray_adnd.labels import declare_labels
from affray_adnd.spell_data import is_formula, versions
from affray_adnd.spell_list import standard_spells

# Loading a spell declares its labels.
standard_spells()
declare_labels(
    figure
    for rows in versions().values()
    for row in rows
    for figure in (row.casting_time, row.range, row.duration, row.save, row.area)
    if not is_formula(figure)
)
