"""Why rules cannot be traced. The plain runner then takes over."""

from affray.messages import message


class ImpureError(Exception):
    """A step can do two different things in one and the same situation."""

    def __init__(self, step: str = "") -> None:
        super().__init__(
            message(
                "the step {step}, or a rule that it asks, is not pure: it depends on something other than its context",
                step=step,
            )
            if step
            else message("a step is not pure: it depends on something other than its context")
        )


class UntraceableError(Exception):
    """The rules do something that the kernel has no room or no type for."""
