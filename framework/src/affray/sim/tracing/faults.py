"""Why rules cannot be traced. The plain runner then takes over."""


class ImpureError(Exception):
    """A step can do two different things in one and the same situation."""

    def __init__(self, step: str = "") -> None:
        culprit = f"the step {step}, or a rule that it asks," if step else "a step"
        super().__init__(f"{culprit} is not pure: it depends on something other than its context")


class UntraceableError(Exception):
    """The rules do something that the kernel has no room or no type for."""
