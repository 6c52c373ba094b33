"""How long work in the library reports its progress, without knowing who shows it."""

from collections.abc import Callable

# Called with the name of the current step and the share of it that is done.
Report = Callable[[str, float], None]


def no_report(step: str, share: float) -> None:
    pass
