"""The monsters of OSRIC 3.0, as TOML files of `[[combatant]]` tables. See NOTICE.txt, and docs/bestiary.md."""

from pathlib import Path

from affray import Bestiary
from affray_adnd.bestiary.dragons import dragons

BESTIARY = Bestiary(Path(__file__).parent, dragons, credit="OSRIC 3.0")
