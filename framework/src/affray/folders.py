"""The folders where affray keeps the user's own files."""

import os
from pathlib import Path
from typing import Literal


def own_folder(kind: Literal["data", "config", "state"]) -> Path:
    """Return where the user's fights, house rules or links are kept. `AFFRAY_HOME` puts them all in one folder."""
    import platformdirs

    home = os.environ.get("AFFRAY_HOME")
    return Path(home or getattr(platformdirs, f"user_{kind}_dir")("affray", appauthor=False)).expanduser()
