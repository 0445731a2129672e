"""Time csrlens beside `gzip -t`, check its answers, and print the medians as Markdown."""

import argparse
import json
import subprocess
import sys
import tarfile
from pathlib import Path
from statistics import median

import growth
from measuring import CSRLENS, Json, make_archive, measure, print_header, print_row

REAL_SHAPE = "--nodes 6 --csrs 12 --filler-mb 125 --filler-kb 25 --chatter"
# Each work's archive, and the arguments that make it.
WORKS = {
    "reference": ("reference.tar.gz", ""),
    "zip": ("reference.zip", ""),
    "real": ("real.tar.gz", f"{REAL_SHAPE} --journal-mb 24"),
    "journals": ("journals.tar.gz", f"{REAL_SHAPE} --journal-mb 240"),
    "10-gb": ("10-gb.tar.gz", "--filler-mb 10000"),
    "5000-nodes": ("5000-nodes.tar.gz", "--nodes 5000 --csrs 50000"),
    "retries": ("retries.tar.gz", "--retry-lines 1000000"),
    "5000-nodes-retries": ("5000-nodes-retries.tar.gz", "--nodes 5000 --csrs 50000 --retry-lines 1000000"),
    "audit": ("audit.tar.gz", "--nodes 50 --csrs 500 --filler-mb 0 --audit-mb 1000"),
    "audit-7-gb": ("audit-7-gb.tar.gz", "--nodes 50 --csrs 500 --filler-mb 0 --audit-mb 7000"),
    "5000-nodes-wave": ("5000-nodes-wave.tar.gz", "--nodes 5000 --csrs 5003 --bad-nodes 4997 --filler-mb 10"),
}
# The works that `plan` is timed on too. In the wave every worker waits.
PLANNED = ("5000-nodes", "5000-nodes-wave")
# The works that are set against `gzip -t` on their own archive, and not on the reference.
OWN_YARDSTICK = ("real", "journals")
GROWTH = "growth"
IN_CHROMIUM = ["node", "scripts/lib/bench-browser.mjs"]


def make(work: str) -> tuple[Path, Json]:
    """Return the archive and its right answer. That of an archive of the user's own is not known, and is empty."""
    return make_archive(*WORKS[work]) if work in WORKS else (Path(work), {})


def check(archive: Path, expected: Json) -> None:
    output = subprocess.run([CSRLENS, "analyze", archive, "--format", "json"], stdout=subprocess.PIPE, check=False)
    report = json.loads(output.stdout)
    blocked = {node["name"] for node in report["nodes"] if node["status"] != "fine"}
    pending = [csr for csr in report["csrs"] if csr["state"] == "pending"]
    explained = all(
        csr["cause"] == "address-not-on-machine" and expected["bad_nodes"][csr["node"]] in csr["explanation"]
        for csr in pending
    )
    audited = sum(csr["decided_by_user"] is not None for csr in report["csrs"])
    counts = (len(report["nodes"]), len(report["csrs"]), len(pending), audited)
    wanted = (expected["nodes"], expected["csrs"], expected["pending"], expected.get("audited", 0))
    if not (explained and blocked == set(expected["bad_nodes"]) and counts == wanted):
        sys.exit(f"the answer for {archive} is wrong")


def yardstick(work: str) -> float:
    archive, _ = make(work if work in OWN_YARDSTICK or work not in WORKS else "reference")
    return measure(["gzip", "-t", str(archive)]).seconds


def command_line_row(work: str, runs: int) -> list[str]:
    archive, _ = make(work)
    pairs = [(yardstick(work), measure([CSRLENS, "analyze", str(archive)])) for _ in range(runs)]
    return [
        work,
        f"{median(gzip for gzip, _ in pairs):.2f}",
        f"{median(cost.seconds for _, cost in pairs):.2f}",
        f"{median(cost.seconds / gzip for gzip, cost in pairs):.2f}",
        f"{median(cost.cpu_seconds for _, cost in pairs):.2f}",
        f"{median(cost.megabytes for _, cost in pairs):.0f}",
    ]


def plan_row(work: str, runs: int) -> list[str]:
    archive, _ = make(work)
    pairs = [[measure([CSRLENS, verb, str(archive)]).seconds for verb in ("analyze", "plan")] for _ in range(runs)]
    return [
        work,
        f"{median(analyze for analyze, _ in pairs):.2f}",
        f"{median(plan for _, plan in pairs):.2f}",
        f"{median(plan - analyze for analyze, plan in pairs):+.2f}",
    ]


def check_plan(archive: Path, expected: Json) -> None:
    plan = json.loads(subprocess.check_output([CSRLENS, "plan", archive, "--format", "json"]))
    waiting = sorted((csr["node"], csr["advice"]) for csr in plan["csrs"] if csr["advice"] != "stale")
    if waiting != [(node, "confirm") for node in sorted(expected["bad_nodes"])]:
        sys.exit(f"the plan for {archive} is wrong")


def browser_row(work: str, runs: int) -> list[str]:
    archive, expected = make(work)
    command = [*IN_CHROMIUM, str(archive), *([] if expected else ["--load-only"])]
    pairs: list[tuple[float, Json]] = [
        (yardstick(work), json.loads(subprocess.check_output(command))) for _ in range(runs)
    ]
    headline = f"{expected['bad_node_count']} of {expected['nodes']} nodes" if expected else ""
    if any(headline not in run["headline"] for _, run in pairs):
        sys.exit(f"the page's answer for {archive} is wrong")
    others = ("tab_growth_mb", "longest_task_ms", "filter_ms", "open_node_ms", "what_if_ms")
    return [
        work,
        f"{median(run['load_seconds'] for _, run in pairs):.2f}",
        f"{median(run['load_seconds'] / gzip for gzip, run in pairs):.2f}",
        *(f"{median(run[figure] for _, run in pairs):.0f}" if figure in pairs[0][1] else "" for figure in others),
    ]


def lone_log_row(runs: int) -> list[str]:
    archive, expected = make("retries")
    with tarfile.open(archive) as tar:
        log = max((member for member in tar if "machine-approver" in member.name), key=lambda member: member.size)
        log.name = "approver.log"
        tar.extract(log, archive.parent)
    command = [*IN_CHROMIUM, str(archive.parent / log.name), "--load-only"]
    pairs: list[tuple[float, Json]] = [
        (yardstick("retries"), json.loads(subprocess.check_output(command))) for _ in range(runs)
    ]
    loads = [load for _, load in pairs]
    if any(not load["headline"].startswith(f"{expected['bad_node_count']} of ") for load in loads):
        sys.exit("the page's answer for the log on its own is wrong")
    seconds, megabytes, task = (
        median(load[figure] for load in loads) for figure in ("load_seconds", "tab_growth_mb", "longest_task_ms")
    )
    ratio = median(load["load_seconds"] / gzip for gzip, load in pairs)
    return ["retries, its log alone", f"{seconds:.2f}", f"{ratio:.2f}", f"{megabytes:.0f}", f"{task:.0f}", "", "", ""]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    known = [*WORKS, GROWTH]
    choices = f"any of {', '.join(known)}, or the full path of a .tar.gz"
    parser.add_argument("works", nargs="*", metavar="WORK", help=f"{choices} (default: all that are named)")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--no-browser", action="store_true")
    arguments = parser.parse_args()
    chosen = arguments.works or known
    if arguments.runs < 1 or not all(work in known or Path(work).is_file() for work in chosen):
        parser.error(f"need at least one run, and {choices}")
    works = [work for work in chosen if work != GROWTH]

    print_header("Command line", "`gzip -t` s", "Wall s", "× `gzip -t`", "CPU s", "Peak MB")
    for work in works:
        print_row(command_line_row(work, arguments.runs))
    planned = [work for work in works if work in PLANNED]
    if planned:
        print_header("Approval plan", "`analyze` s", "`plan` s", "Difference s")
    for work in planned:
        print_row(plan_row(work, arguments.runs))
    if not arguments.no_browser:
        interactions = ("Filter ms", "Open a node ms", "What-if ms")
        print_header("Chromium", "Load s", "× `gzip -t`", "Tab growth MB", "Longest task ms", *interactions)
        for work in works:
            print_row(browser_row(work, arguments.runs))
        if "retries" in works:
            print_row(lone_log_row(arguments.runs))
    if GROWTH in chosen:
        growth.print_table(arguments.runs)
    # Last, because a child's peak memory starts from this process's, which a parsed report inflates.
    for work in filter(WORKS.__contains__, works):
        check(*make(work))
    for work in planned:
        check_plan(*make(work))
    print("\nEvery answer that is known is right.")


if __name__ == "__main__":
    main()
