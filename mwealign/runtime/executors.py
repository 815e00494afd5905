"""Where a command's jobs run: on this machine, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, ClassVar

from mwealign.runtime.devices import check_device, computing_on
from mwealign.runtime.errors import MwealignError
from mwealign.runtime.extras import import_extra
from mwealign.runtime.reading import StrPath
from mwealign.runtime.threads import in_order, ordered_map, thread_count

_TRIAL_SECONDS, _TRIALS_WORTH_PROCESSES = 0.5, 8
_MAX_PROCESSES = 8  # each holds its own word lists
_WATCH_SECONDS = 0.1
_IDLE_SECONDS = 60  # after which a worker ends, where it cannot see that its parent did

_work: Callable[[Any], Any]  # of a worker process


@dataclass(frozen=True)
class Executor:
    """This machine. Results come in the order of the jobs; `work` and jobs must pickle."""

    threads: int | None = None
    is_remote: ClassVar[bool] = False

    def shares(self, files: Iterable[StrPath], folder: Path) -> bool:
        """Whether jobs can read our `files`, and write in our `folder`."""
        return True

    def shards[Job, Result](
        self, work: Callable[[Job], Result], jobs: Iterable[Job], pure_python: bool = False
    ) -> Iterator[Result]:
        """Many small jobs, a core for each. Threads cannot share out `pure_python` work."""
        count = thread_count(self.threads)
        if not pure_python or count == 1 or multiprocessing.current_process().daemon:
            return ordered_map(work, jobs, count)
        return _here_or_in_processes(work, iter(jobs), min(count, _MAX_PROCESSES))

    def tasks[Job, Result](
        self, work: Callable[[Job], Result], jobs: Iterable[Job]
    ) -> Iterator[Result]:
        """A few large jobs, each of which uses all of a machine's cores."""
        return map(work, jobs)


@contextmanager
def executing(scheduler: str | None, threads: int | None, device: str) -> Iterator[Executor]:
    """The cluster of a `scheduler`, or else this machine; in either case on `device`."""
    if scheduler is None:
        with computing_on(check_device(device)):
            yield Executor(threads)
        return
    import_extra("distributed", "a scheduler", "distributed")
    from mwealign.runtime.cluster import connected

    with connected(scheduler, threads, device) as cluster:
        yield cluster


def _here_or_in_processes[Job, Result](
    work: Callable[[Job], Result], jobs: Iterator[Job], count: int
) -> Iterator[Result]:
    """Processes take seconds to start, so a trial here shows whether enough work is left."""
    done, end = 0, time.monotonic() + _TRIAL_SECONDS
    for job in jobs:
        yield work(job)
        done += 1
        if time.monotonic() > end:
            break
    ahead = list(islice(jobs, done * _TRIALS_WORTH_PROCESSES + 1))
    if len(ahead) > done * _TRIALS_WORTH_PROCESSES:
        yield from _in_processes(work, chain(ahead, jobs), count)
    else:
        yield from map(work, ahead)


def _in_processes[Job, Result](
    work: Callable[[Job], Result], jobs: Iterable[Job], count: int
) -> Iterator[Result]:
    # Unlike multiprocessing's, loky's workers neither fork threads nor run the user's script again.
    import loky

    pool = loky.ProcessPoolExecutor(
        count, timeout=_IDLE_SECONDS, initializer=_adopt, initargs=(work, os.getpid())
    )
    try:
        yield from in_order(lambda job: pool.submit(_perform, job), jobs, count)
    except loky.BrokenProcessPool as error:
        cause = "a worker process died, perhaps for lack of memory; try fewer --threads"
        raise MwealignError(cause) from error
    finally:
        pool.shutdown()


def _adopt(work: Callable[[Any], Any], parent: int) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers it
    if os.name == "posix":  # where an orphan gets a new parent
        threading.Thread(target=_end_with, args=[parent], daemon=True).start()


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(_WATCH_SECONDS)
    os._exit(1)


def _perform(job: Any) -> Any:
    return _work(job)
