"""Jobs on a Dask cluster. Dask runs a lost worker's jobs again, and each result is taken once."""

import logging
import os
import pickle
import threading
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import distributed

from mwealign.errors import MwealignError, UsageError
from mwealign.files.writing import scratch_beside
from mwealign.parallel.devices import CPU, check_device, computing_on, parse_device
from mwealign.parallel.executors import Executor
from mwealign.parallel.progress import log
from mwealign.parallel.threads import in_order
from mwealign.settings.shared import StrPath
from mwealign.version import __version__

_CONNECTION_SECONDS = 10
_RECOUNT_SECONDS = 5  # workers come and go

_unpacking = threading.Lock()


@dataclass(frozen=True)
class Cluster(Executor):
    """An executor that sends its jobs to the workers of a Dask scheduler."""

    client: Any = None
    device: str = CPU

    @contextmanager
    def shared_folder(self, files: Iterable[StrPath], output: StrPath) -> Iterator[Path | None]:
        self.client.wait_for_workers(1)
        stamps = {Path(file).absolute(): _stamp(file) for file in files}
        with scratch_beside(output) as folder:
            answers = self.client.run(_sees, stamps, folder, on_error="return")
            yield folder if all(answer is True for answer in answers.values()) else None

    def shards[Job, Result](
        self, work: Callable[[Job], Result], jobs: Iterable[Job], pure_python: bool = False
    ) -> Iterator[Result]:
        @lru_cache(maxsize=1)
        def slots(period: float) -> int:
            return max(sum(self.client.nthreads().values()), 1)

        # A task's result is made again if its worker dies; scattered data would be lost.
        shared = self.client.submit(bytes, pickle.dumps(work), key=f"work-{uuid.uuid4()}")
        submit = partial(self._submit, "shard", shared)
        return _logged(in_order(submit, jobs, lambda: slots(time.monotonic() // _RECOUNT_SECONDS)))

    def tasks[Job, Result](
        self, work: Callable[[Job], Result], jobs: Iterable[Job]
    ) -> Iterator[Result]:
        # Each carries its own work: Dask would gather them where a shared one lies.
        jobs = list(jobs)
        return _logged(in_order(partial(self._submit, "task", pickle.dumps(work)), jobs, len(jobs)))

    def _submit(self, kind: str, work: Any, job: Any) -> Any:
        # Unless it is pickled, Dask searches a job for keys of its own and takes its tuples apart.
        arguments = __version__, self.device, work, pickle.dumps(job)
        return self.client.submit(_perform, *arguments, key=f"{kind}-{uuid.uuid4()}")


def _stamp(file: StrPath) -> tuple[int, int]:
    status = Path(file).stat()
    return status.st_size, status.st_mtime_ns


def _sees(stamps: dict[Path, tuple[int, int]], folder: Path) -> bool:
    """On a worker: whether it can write in `folder`, and its files of these names are ours."""
    return os.access(folder, os.W_OK) and all(
        os.access(file, os.R_OK) and _stamp(file) == stamp for file, stamp in stamps.items()
    )


def _logged[Result](outcomes: Iterable[tuple[Result, list[str]]]) -> Iterator[Result]:
    """Yield each job's result, after logging here the warnings that it gave on its worker."""
    for result, warnings in outcomes:
        for warning in warnings:
            log.warning("%s", warning)
        yield result


@contextmanager
def connected(address: str, threads: int | None, device: str) -> Iterator[Cluster]:
    """Connect to a scheduler for the block, and turn Dask's failures into plain errors."""
    parse_device(device)
    if not address.strip():  # Dask would start a cluster of its own
        raise UsageError("the scheduler's address is empty")
    try:
        client = distributed.Client(address, timeout=_CONNECTION_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise MwealignError(f"cannot reach a Dask scheduler at {address}: {error}") from error
    # Dask would log a traceback for each fault that is reported here.
    with distributed.utils.silence_logging_cmgr(logging.CRITICAL), client:
        if not client.nthreads():
            log.warning("the scheduler at %s has no workers yet; waiting for one", address)
        try:
            yield Cluster(threads, client, device)
        except distributed.KilledWorker as error:
            cause = "one job killed several workers in turn; they may need more memory"
            raise MwealignError(cause) from error
        except (distributed.CancelledError, distributed.comm.CommClosedError) as error:
            raise MwealignError(f"lost the Dask scheduler at {address}") from error
        except (ImportError, RuntimeError) as error:  # how Dask reports a job that it cannot read
            if lacking := _without_mwealign(client):
                cause = f"{lacking[0]} lacks mwealign; install {__version__} on all"
                raise MwealignError(cause) from error
            raise


def _without_mwealign(client: Any) -> list[str]:
    found = client.get_versions(packages=["mwealign"])
    processes = {"the scheduler": found["scheduler"], **found["workers"]}
    return [name for name, process in processes.items() if not process["packages"].get("mwealign")]


def _perform(version: str, device: str, work: bytes, job: bytes) -> tuple[Any, list[str]]:
    """On a worker: the job's result, and the warnings that it gave."""
    if version != __version__:
        raise MwealignError(f"a worker has mwealign {__version__}; install {version} on all")
    with _unpacking:
        function = _unpacked(work)
    warnings = _Warnings()
    log.addHandler(warnings)
    try:
        with computing_on(check_device(device)):
            return function(pickle.loads(job)), warnings.messages
    finally:
        log.removeHandler(warnings)


@lru_cache(maxsize=2)
def _unpacked(work: bytes) -> Any:
    """Unpickle the work once for all its jobs, so that a tokeniser keeps its caches."""
    return pickle.loads(work)


class _Warnings(logging.Handler):
    """Collects the warnings that the thread which made it logs."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []
        self._thread = threading.get_ident()

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:
            self.messages.append(record.getMessage())
