"""The monsters of OSRIC 3.0, as TOML files of `[[combatant]]` tables. See NOTICE.txt, and docs/bestiary.md."""

from pathlib import Path

from affray import Bestiary

BESTIARY = Bestiary(Path(__file__).parent, credit="OSRIC 3.0")
