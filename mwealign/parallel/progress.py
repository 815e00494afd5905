"""Progress bars, shown only on a terminal, and the package's logger."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

log = logging.getLogger("mwealign")

Advance = Callable[[float], None]


def on_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


@contextmanager
def progress(description: str, total: float | None) -> Iterator[Advance]:
    """Yield a function that reports how much more of `total` is done."""
    if not on_terminal():
        yield lambda amount: None
        return

    from rich import progress as bars
    from rich.console import Console

    columns = [
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
    ]
    if total:
        columns += [bars.TextColumn("left:"), bars.TimeRemainingColumn()]
    console = Console(stderr=True)
    with bars.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(description, total=total)
        yield lambda amount: bar.advance(task, amount)
