"""Choosing between this machine and a Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager

from mwealign.extras import import_extra
from mwealign.parallel.devices import CPU, check_device, computing_on
from mwealign.parallel.executors import Executor


@contextmanager
def executing(scheduler: str | None, threads: int | None, device: str | None) -> Iterator[Executor]:
    """The cluster of a `scheduler`, or else this machine; in either case on `device`."""
    device = device or CPU
    if scheduler is None:
        with computing_on(check_device(device)):
            yield Executor(threads)
        return
    import_extra("distributed", "a scheduler", "distributed")
    from mwealign.parallel.cluster import connected

    with connected(scheduler, threads, device) as cluster:
        yield cluster
