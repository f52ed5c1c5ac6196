"""What affray raises when the fault is not its own."""


class AffrayError(Exception):
    """Something that the user can mend. The message names the place and the cause."""


class RefusedError(AffrayError):
    """The rules do not allow an order."""


class PluginError(AffrayError):
    """A plugin is broken, or at odds with another. The message names it."""


def described(error: BaseException) -> str:
    """Return an unforeseen error as Python words it, for the author of the code that raised it."""
    return f"{type(error).__name__}: {error}"
