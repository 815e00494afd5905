"""`tokenize` and `identify tag` on one thread, on all cores, and on a cluster on loopback."""

import filecmp
import os
from pathlib import Path

from distributed import LocalCluster
from measuring import MWEALIGN, measure, parser_for, print_table, processor

COPIES = 10  # so that starting counts for little in the client's time

parser = parser_for(__doc__)
parser.add_argument("text", type=Path, help="raw text")
parser.add_argument("annotated", type=Path, help="CoNLL-U or CUPT")
parser.add_argument("--lang", required=True, help="of the raw text")
parser.add_argument("--identifier", type=Path, required=True)


def main(arguments):
    work, threads, rows = arguments.work, arguments.threads, []
    work.mkdir(parents=True, exist_ok=True)
    commands = {
        arguments.text: ["tokenize", "--lang", arguments.lang],
        arguments.annotated: ["identify", "tag", arguments.identifier],
    }
    with LocalCluster(n_workers=threads, threads_per_worker=1, dashboard_address=None) as cluster:
        remote = ["--scheduler", cluster.scheduler_address]
        ways = ["--threads", 1], ["--threads", threads], remote
        for corpus, command in commands.items():
            timings = [
                measure([*MWEALIGN, *command, corpus, "-o", work / str(n), *way], threads=threads)
                for n, way in enumerate(ways)
            ]
            same = all(filecmp.cmp(work / "0", work / name, shallow=False) for name in "12")
            size = corpus.stat().st_size / 1e6
            rates = [size / timing.seconds for timing in timings]
            # Workers cannot write to a device, so all that text passes through the client.
            for output in (work / "2", os.devnull):
                more = [*MWEALIGN, *command, *[corpus] * COPIES, "-o", output, *remote]
                rates.append(size * COPIES / measure(more, threads=threads).cpu_seconds)
            rows.append([command[0], f"{size:.0f}", *(f"{rate:.0f}" for rate in rates), same])
    print(f"{processor()}, threads: {threads}; rates in MB/s\n")
    heading = [
        "",
        "MB",
        "one thread",
        "all cores",
        "cluster",
        "client's limit",
        "if not shared",
        "same",
    ]
    print_table(heading, rows)


if __name__ == "__main__":  # the cluster's workers import this file
    main(parser.parse_args())
