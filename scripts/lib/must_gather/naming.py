"""The times and names that all parts of the must-gather share."""

import time
import uuid
from random import Random

NOW = 1_750_000_000  # when the gather was taken: 2025-06-15T15:06:40Z
HOUR, DAY = 3600, 86400
VERSION = "4.18.14"
CLUSTER = "bench-x7k2p"
NAME_CHARS = "bcdfghjklmnpqrstvwxz2456789"  # what Kubernetes uses for generateName


def stamp(t: int, fmt: str = "%Y-%m-%dT%H:%M:%SZ") -> str:
    return time.strftime(fmt, time.gmtime(t))


def suffix(rng: Random, n: int = 5) -> str:
    return "".join(rng.choices(NAME_CHARS, k=n))


def uid(rng: Random) -> str:
    return str(uuid.UUID(int=rng.getrandbits(128), version=4))


def hexid(rng: Random, n: int) -> str:
    return f"{rng.getrandbits(4 * n):0{n}x}"
