"""How many engine workers this machine, or this container, has room for."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

MB = 2**20
FOR_THE_REST = 250 * MB
"""The bot under load, the worker that plays the lower levels, and a small system."""
FOR_A_WORKER = 270 * MB
"""One stays within 200 MB, and peaks at 270 MB while it compiles."""
MOST_WORKERS = 8


def workers_that_fit(root: Path = Path("/")) -> int:
    """One for each core, as far as memory allows. Two at most where the memory is unknown."""
    memory = memory_limit(root)
    by_memory = (memory - FOR_THE_REST) // FOR_A_WORKER if memory else 2
    return max(1, min(by_memory, _cores(root), MOST_WORKERS))


def memory_limit(root: Path = Path("/")) -> int | None:
    """In bytes: the machine's memory, or less if a control group says so. None on Windows."""
    if not hasattr(os, "sysconf"):
        return None
    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    for group in _control_groups(root):
        limits += _numbers(group / "memory.max") + _numbers(group / "memory.limit_in_bytes")
    return min(limits)


def _cores(root: Path) -> int:
    limits = [len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()]
    for group in _control_groups(root):
        match _numbers(*(group / f"cpu.{n}" for n in ("max", "cfs_quota_us", "cfs_period_us"))):
            case [quota, period]:
                limits.append(-(-quota // period))
    return min(limit or 1 for limit in limits)


def _control_groups(root: Path) -> Iterator[Path]:
    """The folders of this process's groups, of either version, and of all above them."""
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            group = Path(path.lstrip("/"))
            for part in (group, *group.parents):
                yield root / "sys/fs/cgroup" / controllers / part


def _numbers(*files: Path) -> list[int]:
    """Those in the files that exist. No limit is written `max` or `-1`, which give none."""
    words = []
    for file in files:
        with suppress(OSError):
            words += file.read_text().split()
    return [int(word) for word in words if word.isdecimal()]
