"""The host's own steps, tracks and wording, declared as any plugin's are."""

from affray.engine.model.agenda import Moment
from affray.engine.model.tracks import HOST_TRACKS, Fate
from affray.engine.model.values import Attack, Blow, Modifier, Order, Recovery
from affray.engine.plugins.plugin import Plugin

HOST = Plugin("affray")
HOST.tracks.update({track.key: track for track in HOST_TRACKS})
for _value in (Attack, Blow, Fate, Modifier, Moment, Order, Recovery):
    HOST.value(_value)
