"""Timing whole processes, and printing the figures as a Markdown table."""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from llvmlite.binding import get_host_cpu_name

MWEALIGN = [sys.executable, "-m", "mwealign"]


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float
    peak_gb: float
    output: str


def parser_for(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--work", type=Path, required=True, help="a folder for the outputs")
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    return parser


def peer(name):
    """gensim does not build for our Pythons, so its scripts run in one of their own."""
    python = os.environ.get("GENSIM_PYTHON") if name.startswith("gensim") else sys.executable
    if not python:
        sys.exit("set GENSIM_PYTHON to a Python that has gensim")
    return [python, Path(__file__).parent / "peers" / f"{name}.py"]


def measure(*commands, threads):
    """Run the commands in turn: their total time, the highest peak memory, the last output."""
    limits = dict.fromkeys(
        ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), str(threads)
    )
    limits["PYTHONDONTWRITEBYTECODE"] = ""  # installed packages come with their bytecode
    start, cpu_seconds, peak_kb = time.perf_counter(), 0, 0
    for command in commands:
        words = list(map(str, command))
        with subprocess.Popen(
            words, stdout=subprocess.PIPE, text=True, env=os.environ | limits
        ) as process:
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"failed: {' '.join(words)}")
        cpu_seconds += usage.ru_utime + usage.ru_stime
        peak_kb = max(peak_kb, usage.ru_maxrss)
    timing = Timing(time.perf_counter() - start, cpu_seconds, peak_kb * 1024 / 1e9, output)
    print(f"{timing.seconds:.1f} s: {' '.join(words[1:])[:200]}", file=sys.stderr)
    return timing


def median(timings):
    return sorted(timings, key=lambda timing: timing.seconds)[len(timings) // 2]


def mwealign_json(*arguments):
    command = [*MWEALIGN, *map(str, arguments), "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def print_table(heading, rows):
    for row in (heading, ["---"] * len(heading), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print()


def processor():
    info = Path("/proc/cpuinfo")
    named = info.exists() and re.search(r"model name\s*: (.*)", info.read_text())
    return f"{named[1] if named else platform.processor()} ({get_host_cpu_name()})"
