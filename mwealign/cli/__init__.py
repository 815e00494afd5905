"""The command line: argument parsing and printing, nothing else."""

import gc
import io
import logging
import signal
import sys
from contextlib import suppress

from mwealign.cli.commands import app_for
from mwealign.errors import MwealignError, UsageError
from mwealign.parallel.progress import log

_BAD_INPUT, _BAD_USAGE = 1, 2


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        label = f"{record.levelname.lower()}: " if record.levelno > logging.INFO else ""
        # A progress bar replaces `sys.stderr`, so as to show messages above itself.
        if sys.stderr:
            with suppress(OSError):
                print(label + record.getMessage(), file=sys.stderr, flush=True)


def main() -> None:
    # Loading libraries and word lists makes many objects and little garbage.
    gc.set_threshold(1_000_000)
    log.addHandler(_Messages())
    log.setLevel(logging.INFO)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    # Leave through Python, so that half-written outputs are removed.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    try:
        app_for(sys.argv[1:])(prog_name="mwealign")
    except (MwealignError, OSError) as error:
        log.error("%s", error)
        sys.exit(_BAD_USAGE if isinstance(error, UsageError) else _BAD_INPUT)
    except MemoryError as error:
        log.error("out of memory. %s", error)
        sys.exit(_BAD_INPUT)
    finally:
        # What could not be written is still buffered, and Python would complain of it on leaving.
        with suppress(OSError):
            if sys.stdout:
                sys.stdout.close()
        gc.freeze()  # so that leaving does not search them all once more
