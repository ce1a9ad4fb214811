#!/usr/bin/env python3
"""Times statelab on Korf's 15-puzzles beside a plain IDA*, as whole processes, and prints a Markdown table.

The baseline reads lines of an id and 16 tiles, and prints each id, length and count of generated nodes.
Every answer is checked. Runs alternate, and each figure is the median of its repeats.
"""

import argparse
import csv
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path


@dataclass
class Job:
    """A command, and the column of its output that must hold `wanted`."""

    command: list[str]
    text: str
    wanted: list[str]
    column: int = 0
    cache: str | None = None
    seconds: list[float] = field(default_factory=list)
    peak_bytes: int = 0

    def run(self) -> None:
        with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryFile("w+") as given:
            given.write(self.text)
            given.seek(0)
            environment = os.environ | {"STATELAB_CACHE": self.cache or empty}
            started = time.perf_counter()
            with subprocess.Popen(self.command, stdin=given, stdout=subprocess.PIPE, text=True, env=environment) as child:
                assert child.stdout
                output = child.stdout.read()
                _, status, usage = os.wait4(child.pid, 0)
            self.seconds.append(time.perf_counter() - started)
        self.peak_bytes = max(self.peak_bytes, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))
        got = [line.replace(",", " ").split()[self.column] for line in output.splitlines()]
        if status or got != self.wanted:
            sys.exit(f"wrong output from {' '.join(self.command)}: {got}")

    @property
    def median(self) -> float:
        return statistics.median(self.seconds)


def alternate(jobs: list[Job], repeat: int) -> None:
    for _ in range(repeat):
        for job in jobs:
            job.run()


def report(what: str, job: Job, against: str, seconds: float) -> None:
    print(f"| {what} | {job.median:.3f} | {against} | {seconds:.3f} | {seconds / job.median:.2f}x |", flush=True)


class Race:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.lines = (arguments.data / "tiles/korf100.txt").read_text().splitlines()
        with (arguments.data / "tiles/korf100.expected.csv").open(newline="") as file:
            rows = list(csv.DictReader(file))
        self.lengths = [row["optimal_length"] for row in rows]
        self.nodes = [int(row["idastar_generated_rerun"] or row["idastar_generated_published"]) for row in rows]
        self.all = list(range(len(rows)))
        # Of middling size, so that the sample takes seconds.
        self.sample = self.all if arguments.full else sorted(self.all, key=self.nodes.__getitem__)[44:56]
        self.baseline = self.job([arguments.baseline], self.sample, column=1)

    def job(self, command: list[str], cases: list[int], column: int = 0, cache: str | None = None) -> Job:
        text = "".join(self.lines[case] + "\n" for case in cases)
        return Job(command, text, [self.lengths[case] for case in cases], column, cache)

    def on_cores(self, count: int) -> list[str]:
        """`solve` fills every core that it may use with cases, so it gets no more than its threads."""
        cores = ",".join(map(str, sorted(os.sched_getaffinity(0))[:count]))
        return ["taskset", "-c", cores, self.arguments.statelab]

    def idastar(self) -> None:
        one, two = (
            self.job([*self.on_cores(threads), "solve", "tiles", "-s", f"idastar:h=manhattan,threads={threads}"], self.sample)
            for threads in (1, 2)
        )
        alternate([self.baseline, one, two], self.arguments.repeat)
        report(f"`idastar:h=manhattan`, 1 thread, {len(self.sample)} instances", one, "the baseline", self.baseline.median)
        report("The same on 2 threads", two, "1 thread", one.median)

    def solve(self) -> None:
        if not self.baseline.seconds:
            alternate([self.baseline], self.arguments.repeat)
        seconds = self.baseline.median * sum(self.nodes) / sum(self.nodes[case] for case in self.sample)
        against = "the baseline" if self.arguments.full else "the baseline, scaled from the sample by nodes"
        with tempfile.TemporaryDirectory() as cache:
            command = [self.arguments.statelab, "solve", "tiles"]
            self.job(command, self.all, cache=cache).run()
            cold, warm = self.job(command, self.all), self.job(command, self.all, cache=cache)
            alternate([cold, warm], max(self.arguments.repeat, 5))
        report("`solve tiles`, all 100, tables built", cold, against, seconds)
        report("`solve tiles`, all 100, tables cached", warm, against, seconds)

    def layers(self) -> None:
        with (self.arguments.data / "tiles/layers.csv").open(newline="") as file:
            counts = [row["states"] for row in csv.DictReader(file) if (row["width"], row["height"]) == ("4", "3")]
        one, two = (
            Job(
                [self.arguments.statelab, "layers", "tiles", "--size", "4x3", "-s", f"par-bfs:store=dense,threads={threads}"],
                " ".join(map(str, range(12))),
                ["states", *counts],
                column=2,
            )
            for threads in (1, 2)
        )
        alternate([one, two], self.arguments.repeat)
        peak = max(one.peak_bytes, two.peak_bytes) / 1e6
        report(f"`layers` of 4x3, dense, 2 threads, in {peak:.0f} MB", two, "1 thread", one.median)


def main() -> None:
    parts = ["idastar", "solve", "layers"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", help="the baseline program")
    parser.add_argument("data", type=Path, help="the folder that holds tiles/")
    parser.add_argument("--statelab", default="target/release/statelab")
    parser.add_argument("--full", action="store_true", help="run plain IDA* on all 100, which takes minutes")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts, metavar="PART", help=", ".join(parts))
    parser.add_argument("--repeat", type=int, default=3, metavar="N")
    arguments = parser.parse_args()
    race = Race(arguments)
    print("| statelab | Seconds | Against | Seconds | Ratio |\n|---|--:|---|--:|--:|")
    for part in arguments.only:
        getattr(race, part)()


if __name__ == "__main__":
    main()
