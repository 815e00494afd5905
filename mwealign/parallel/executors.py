"""The interface through which commands run their jobs, and its form for one machine."""

import multiprocessing
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from mwealign.parallel.processes import map_in_processes
from mwealign.parallel.threads import ordered_map, thread_count
from mwealign.settings.shared import StrPath

_MAX_PROCESSES = 8  # each holds its own word lists


@dataclass(frozen=True)
class Executor:
    """Runs jobs on this machine, with results in their order. Work and jobs must pickle."""

    threads: int | None = None

    @contextmanager
    def shared_folder(self, files: Iterable[StrPath], output: StrPath) -> Iterator[Path | None]:
        """A scratch folder beside `output`, if remote workers can write there and read `files`."""
        yield None

    def shards[Job, Result](
        self, work: Callable[[Job], Result], jobs: Iterable[Job], pure_python: bool = False
    ) -> Iterator[Result]:
        """Map `work` over many small jobs, one to a core; in processes if it is `pure_python`."""
        count = thread_count(self.threads)
        if not pure_python or count == 1 or multiprocessing.current_process().daemon:
            return ordered_map(work, jobs, count)
        return map_in_processes(work, iter(jobs), min(count, _MAX_PROCESSES))

    def tasks[Job, Result](
        self, work: Callable[[Job], Result], jobs: Iterable[Job]
    ) -> Iterator[Result]:
        """Map `work` over a few large jobs, each of which uses all of a machine's cores."""
        return map(work, jobs)
