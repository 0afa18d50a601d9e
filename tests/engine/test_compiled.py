import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.engine import compiled as compiling
from bot.engine.compiled import compiled, popcount, trailing_zeros

CALLER = """
from bot.engine.callee import step
from bot.engine.compiled import compiled

@compiled("int64(int64)")
def total(count):
    return step() if count == 0 else 2 * total(count - 1)

print(total(3), "loaded" if total.stats.cache_hits else "compiled")
"""
CALLEE = """
from bot.engine.compiled import helper

@helper
def step():
    return {}
"""


@compiled("UniTuple(int64, 2)(uint64)")
def count_bits(bits):
    return popcount(bits), trailing_zeros(bits)


@pytest.mark.parametrize(
    ("bits", "counts"),
    [(0, (0, 64)), (1, (1, 0)), (40, (2, 3)), (1 << 63, (1, 63)), (2**64 - 1, (64, 0))],
)
def test_bit_counts(bits, counts):
    assert count_bits(bits) == counts


def test_a_kernel_that_calls_itself_with_other_types_is_refused(source):
    source.write_text("def halve(number): return 0 if number < 1 else halve(number / 2)")
    module = {"__name__": __name__}
    exec(compile(source.read_text(), source, "exec"), module)
    with pytest.raises(TypeError, match="calls itself with other types"):
        compiled("int64(int64)")(module.pop("halve"))


def run_checkout(checkout, step, **settings):
    engine = checkout / "bot" / "engine"
    engine.mkdir(parents=True, exist_ok=True)
    (engine.parent / "__init__.py").touch()
    shutil.copy(compiling.__file__, engine)
    (engine / "caller.py").write_text(CALLER)
    (engine / "callee.py").write_text(CALLEE.format(step))
    environment = {**os.environ, "NUMBA_CACHE_DIR": ""}
    command = [sys.executable, "-B", "-m", "bot.engine.caller"]
    output = subprocess.check_output(command, cwd=checkout, env=environment | settings, text=True)
    return output.strip()


def test_any_checkout_loads_a_recursive_kernel_until_its_callee_changes(tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    kernels = first / "bot" / "engine" / "__pycache__" / "kernels"
    assert run_checkout(first, 1) == "8 compiled"
    assert run_checkout(second, 1, NUMBA_CACHE_DIR=str(kernels)) == "8 loaded"
    assert run_checkout(first, 2) == "16 compiled"
    assert len(list(kernels.glob("caller-*/*"))) == 1


@pytest.fixture
def source(tmp_path, monkeypatch):
    for folder in "install", "temporary":
        (tmp_path / folder).mkdir()
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "user"))
    monkeypatch.setattr(compiling.tempfile, "tempdir", str(tmp_path / "temporary"))
    path = tmp_path / "install" / "kernels.py"
    path.write_text("def double(number):\n    return 2 * number\n")
    return path


def cache_folder(source):
    return compiling._cache_folder.__wrapped__(source)


def block(folder):
    """A file in a folder's place stops even root, which permissions do not."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.touch()


def test_falls_back_folder_by_folder_and_at_last_to_no_cache(source, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "chosen"))
    for name in "chosen", "install/__pycache__", "user", "temporary":
        assert cache_folder(source).is_relative_to(tmp_path / name)
        block(tmp_path / name)
    assert cache_folder(source) is None
    module = {}
    exec(compile(source.read_text(), source, "exec"), module)
    assert compiled("int64(int64)")(module["double"])(21) == 42


def test_a_cache_built_into_a_read_only_install_is_copied(source, tmp_path, monkeypatch):
    prebuilt = cache_folder(source) / "double.nbi"
    prebuilt.write_text("index")
    temporary_file = compiling.tempfile.TemporaryFile

    def read_only(dir):
        if Path(dir).is_relative_to(source.parent):
            raise PermissionError
        return temporary_file(dir=dir)

    monkeypatch.setattr(compiling.tempfile, "TemporaryFile", read_only)
    folder = cache_folder(source)
    assert folder.is_relative_to(tmp_path / "user")
    assert (folder / "double.nbi").read_text() == "index"


@pytest.mark.skipif(sys.platform == "win32", reason="Each user has a temporary folder there.")
def test_a_temporary_folder_that_others_can_write_to_is_not_used(source, tmp_path):
    block(source.parent / "__pycache__")
    block(tmp_path / "user")
    cache_folder(source).parents[2].chmod(0o777)
    assert cache_folder(source) is None


def test_a_chosen_folder_keeps_the_versions_of_other_installs(source, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "chosen"))
    before = cache_folder(source)
    source.write_text("")
    assert cache_folder(source) != before
    assert before.is_dir()
