"""Running pure Python work in worker processes, once there is enough of it to pay for them."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from mwealign.errors import MwealignError
from mwealign.parallel.threads import in_order

_TRIAL_SECONDS, _TRIALS_WORTH_PROCESSES = 0.5, 8


_WATCH_SECONDS = 0.1


_IDLE_SECONDS = 60  # after which a worker ends, where it cannot see that its parent did


_work: Callable[[Any], Any]  # set in each worker process


def map_in_processes[Job, Result](
    work: Callable[[Job], Result], jobs: Iterator[Job], count: int
) -> Iterator[Result]:
    """`map` in `count` processes, if the first jobs, run here, show that starting them pays."""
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
    """Set up a worker process."""
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers it
    if os.name == "posix":  # where an orphan gets a new parent
        threading.Thread(target=_end_with, args=[parent], daemon=True).start()


def _end_with(parent: int) -> None:
    """Exit as soon as the parent process has gone."""
    while os.getppid() == parent:
        time.sleep(_WATCH_SECONDS)
    os._exit(1)


def _perform(job: Any) -> Any:
    return _work(job)
