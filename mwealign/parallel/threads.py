"""Running work on all cores. The kernels release the GIL, so threads are enough."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any


def thread_count(requested: int | None) -> int:
    """`requested`, or else the number of cores that this process may use."""
    return requested or os.process_cpu_count() or 1


def ordered_map[Job, Result](
    work: Callable[[Job], Result], jobs: Iterable[Job], threads: int | None
) -> Iterator[Result]:
    """`map` on several threads, reading only a few jobs ahead so that memory stays bounded."""
    threads = thread_count(threads)
    if threads == 1:
        yield from map(work, jobs)
        return
    pool = ThreadPoolExecutor(threads)
    try:
        yield from in_order(lambda job: pool.submit(copy_context().run, work, job), jobs, threads)
    finally:
        pool.shutdown(cancel_futures=True)


def in_order[Job](
    submit: Callable[[Job], Any], jobs: Iterable[Job], workers: int | Callable[[], int]
) -> Iterator[Any]:
    """The results of the futures that `submit` gives, with two jobs under way for each worker."""
    running: deque[Any] = deque()
    for job in jobs:
        running.append(submit(job))
        while len(running) > 2 * (workers() if callable(workers) else workers):
            yield running.popleft().result()
    while running:
        yield running.popleft().result()
