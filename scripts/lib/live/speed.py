"""Times `csrlens collect` on a large cluster."""

import json
import os
import sys
import time
from pathlib import Path
from statistics import median

from lab import LiveTest

MAKE = Path(__file__).parents[1] / "must_gather/make.py"
RUNS = 5


class Bench(LiveTest):
    def test_500_nodes_and_5000_csrs(self) -> None:
        made = self.folder / "made.tar.gz"
        expected = json.loads(self.output(sys.executable, MAKE, made, "--nodes=500", "--csrs=5000", "--filler-mb=0"))
        self.lab.load(self.lab.read(made).as_of_now())
        seconds = []
        for _ in range(RUNS):
            started = time.perf_counter()
            archive = self.collect()
            seconds.append(time.perf_counter() - started)
        report = self.analyze(archive)
        self.assertEqual((len(report["nodes"]), len(report["csrs"])), (expected["nodes"], expected["csrs"]))
        print(
            f"\ncollect: median {median(seconds):.1f} s of {RUNS} runs ({min(seconds):.1f} to {max(seconds):.1f}),",
            f"{archive.stat().st_size / 1e6:.1f} MB, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}",
        )
