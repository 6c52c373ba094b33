"""What commands show and where they write. Users' text is never read as markup or as terminal codes."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskID, TaskProgressColumn, TextColumn, TimeElapsedColumn
from rich.text import Text

from genonym.progress import Report

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")

console = Console(markup=False, highlight=False, emoji=False)
error_console = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def printable(text: object) -> str:
    return _CONTROL.sub(" ", str(text))


def complain(message: object) -> None:
    error_console.print(f"genonym: {printable(message)}")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def highlighted(sentence: str, names: Iterable[str]) -> Text:
    text = Text(printable(sentence))
    text.highlight_words([printable(name) for name in names], "bold")
    return text


@contextmanager
def progress_bars(*, hidden: bool = False) -> Iterator[Report]:
    """A bar for each step, on standard error and only where that is a terminal."""
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    bars = Progress(
        *columns,
        console=error_console,
        transient=True,
        redirect_stdout=False,
        disable=hidden or not error_console.is_terminal,
    )
    tasks: dict[str, TaskID] = {}

    def report(step: str, share: float) -> None:
        if step not in tasks:
            tasks[step] = bars.add_task(printable(step), total=1.0)
        bars.update(tasks[step], completed=share)

    with bars:
        yield report


def byte_counter(report: Report, step: str, total: int) -> Callable[[int], None]:
    """Turns counts of bytes read into progress."""
    done = 0
    report(step, 0.0)

    def count(size: int) -> None:
        nonlocal done
        done += size
        report(step, done / total if total else 0.0)

    return count
