"""Every item's words, for the catalogue of messages. Nothing but the extractor imports this."""

from affray_adnd.items.table import entries, properties

# Loading a file declares its labels.
entries()
properties()
