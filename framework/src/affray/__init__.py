"""A combat engine for tabletop role-playing games. These are its public names.

They load on first use, so that a command such as `affray roll` does not wait for the engine.
"""

import sys
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from affray._public import *  # noqa: F403
else:

    def __getattr__(name: str) -> Any:
        # The import system asks for a subpackage by this route before it imports it.
        is_public = name in getattr(sys.modules.get("affray._public"), "__all__", ())
        if is_public or find_spec(f"affray.{name}") is None:
            public = import_module("affray._public")
            if name in public.__all__ or name == "__all__":
                globals()[name] = getattr(public, name)
                return globals()[name]
        raise AttributeError(f"module 'affray' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(import_module("affray._public").__all__)
