"""Test csrlens against a real API server. Run it through scripts/test-live."""

import argparse
import os
import unittest

MODULES = ["collecting", "approving", "suggestions"]


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/test-live", description=__doc__)
    parser.add_argument("words", nargs="*", metavar="WORD", help="run only the tests with one of these in their names")
    parser.add_argument("--all", action="store_true", help="collect every recording, not a varied few")
    parser.add_argument("--bench", action="store_true", help="time 500 nodes and 5,000 CSRs, and run no test")
    arguments = parser.parse_args()
    if arguments.all:
        os.environ["ALL_RECORDINGS"] = "1"
    chosen = [f"-k={word}" for word in arguments.words]
    unittest.main(None, argv=[parser.prog, "--verbose", *chosen, *(["speed"] if arguments.bench else MODULES)])


if __name__ == "__main__":
    main()
