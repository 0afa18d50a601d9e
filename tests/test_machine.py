import os

import pytest

from bot.machine import MB, workers_that_fit

V1, V2 = "4:memory:/docker/a\n1:cpu,cpuacct:/docker/a", "0::/system.slice/qubic-bot.service"


@pytest.mark.parametrize(
    ("groups", "files", "workers"),
    [
        (V2, {}, 6),
        (V2, {"memory.max": "max", "cpu.max": "max 100000"}, 6),
        (V2, {"memory.max": 512 * MB}, 1),
        (V2, {"memory.max": 128 * MB}, 1),
        (V2, {"system.slice/memory.max": 1024 * MB}, 2),
        (V2, {"system.slice/qubic-bot.service/cpu.max": "150000 100000"}, 2),
        (V1, {"memory/memory.limit_in_bytes": 800 * MB}, 2),
        (V1, {"cpu,cpuacct/cpu.cfs_quota_us": -1, "cpu,cpuacct/cpu.cfs_period_us": 100}, 6),
        (V1, {"cpu,cpuacct/cpu.cfs_quota_us": 50, "cpu,cpuacct/cpu.cfs_period_us": 100}, 1),
    ],
)
def test_workers_follow_the_tightest_limit(tmp_path, monkeypatch, groups, files, workers):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(6), raising=False)
    monkeypatch.setattr(os, "sysconf", {"SC_PHYS_PAGES": 4096, "SC_PAGE_SIZE": MB}.get)
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in {"proc/self/cgroup": groups, **files}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert workers_that_fit(tmp_path) == workers
