"""How long work in the library reports its progress, without knowing who shows it."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")

# Called with the name of the current step and the share of it that is done.
Report = Callable[[str, float], None]


def no_report(step: str, share: float) -> None:
    pass


def reporting(items: Sequence[Item], step: str, report: Report) -> Iterator[Item]:
    for number, item in enumerate(items, start=1):
        yield item
        report(step, number / len(items))
