"""The one way in which kernels are compiled with Numba, and where the machine code is kept.

    @compiled("int64(uint64, int64[::1])")     compiled, or loaded from the cache, on import
    @compiled                                  the same, when it is first called
    @helper                                    for kernels to call, and compiled into them

Give a signature wherever a plain int must arrive as a uint64, and to every kernel that calls
itself. Kernels cannot allocate: pass arrays in. In return they do not pay for reference counts.
That option, `_nrt`, is the one PRIVATE PART of Numba in use, and why its version has a bound.
"""

import hashlib
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numba
from numba.extending import intrinsic, register_jitable

Kernel = TypeVar("Kernel", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "nogil": True}
_INSTALL = Path(__file__).resolve().parents[2]
_PROJECT_IMPORT = re.compile(r"^from (bot[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


@overload
def compiled(kernel_or_signature: str, /) -> Callable[[Kernel], Kernel]: ...
@overload
def compiled(kernel_or_signature: Kernel, /) -> Kernel: ...
def compiled(kernel_or_signature: Any, /) -> Any:
    if isinstance(kernel_or_signature, str):
        return lambda kernel: _compile(kernel, kernel_or_signature)
    return _compile(kernel_or_signature, None)


def helper(function: Kernel) -> Kernel:
    """Compiles sooner than a kernel, since it gets no wrapper for Python and no cache."""
    return cast(Kernel, cast(Any, register_jitable)(**_OPTIONS)(function))


def _compile(kernel: Kernel, signature: str | None) -> Kernel:
    config: Any = numba.config
    can_cache = _cache_folder(Path(kernel.__code__.co_filename).resolve()) is not None
    usual, config.CACHE_LOCATOR_CLASSES = config.CACHE_LOCATOR_CLASSES, f"{__name__}.CacheLocator"
    try:
        dispatcher: Any = numba.njit(signature, cache=can_cache, **_OPTIONS)(kernel)
    finally:
        config.CACHE_LOCATOR_CLASSES = usual
    if len(dispatcher.signatures) > 1:  # Numba would crash on loading it from the cache.
        raise TypeError(f"{kernel.__name__} calls itself with other types: {dispatcher.signatures}")
    return cast(Kernel, dispatcher)


@dataclass(frozen=True)
class CacheLocator:
    """Tells Numba where a kernel's cache is. Its own locators watch only the kernel's own file."""

    source: Path
    line: int

    @classmethod
    def from_function(cls, kernel: Callable[..., Any], source: str) -> "CacheLocator":
        return cls(Path(source).resolve(), kernel.__code__.co_firstlineno)

    def get_cache_path(self) -> str:
        return str(_cache_folder(self.source))

    def ensure_cache_path(self) -> None:
        Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> str:
        return "in the folder's name"

    def get_disambiguator(self) -> str:
        return str(self.line)


@cache
def _cache_folder(source: Path) -> Path | None:
    """Named after all the code that a kernel may contain, and not after where that lies."""
    module = f"{source.stem}-{source.parent.name}"
    contents = sorted(_digest(path.read_bytes()) for path in _with_imports(source))
    version = _digest("".join(contents).encode())
    beside_source = source.parent / "__pycache__" / "kernels"
    for root, shared in _cache_roots(beside_source):
        folder = root / module / version
        with suppress(OSError):
            if not folder.exists():
                if not shared:
                    _remove_other_versions(folder)
                _start_folder(folder, prebuilt=beside_source / module / version)
            tempfile.TemporaryFile(dir=folder).close()
            return folder
    return None


def _cache_roots(beside_source: Path) -> Iterator[tuple[Path, bool]]:
    """Each with whether other installs use it too."""
    if configured := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(configured), True
    yield beside_source, False
    install = _digest(os.fsencode(_INSTALL))
    with suppress(RuntimeError):  # The user has no home.
        yield _user_cache() / "qubic-bot" / install, False
    with suppress(OSError):
        yield _private_temporary_folder() / install, False


def _remove_other_versions(folder: Path) -> None:
    """Not this one, nor its staging folder: another process may be starting it just now."""
    for other in folder.parent.glob("[0-9a-f]*"):
        if other != folder:
            shutil.rmtree(other, ignore_errors=True)


def _user_cache() -> Path:
    if configured := os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA"):
        return Path(configured)
    return Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache")


def _private_temporary_folder() -> Path:
    """Loading a cache runs its code, so nobody else may be able to write to it."""
    if sys.platform == "win32":
        return Path(tempfile.gettempdir()) / "qubic-bot"
    folder = Path(tempfile.gettempdir()) / f"qubic-bot-{os.getuid()}"
    folder.mkdir(mode=0o700, exist_ok=True)
    status = folder.lstat()
    if folder.is_symlink() or status.st_uid != os.getuid() or status.st_mode & 0o077:
        raise PermissionError(f"{folder} is not private")
    return folder


def _start_folder(folder: Path, prebuilt: Path) -> None:
    """Numba reads only a cache that it can write to, so one in a read-only install is copied."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with suppress(OSError), tempfile.TemporaryDirectory(dir=folder.parent) as staging:
        for file in prebuilt.glob("*.nb[ic]"):
            copy = Path(staging, "copy", file.relative_to(prebuilt))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        Path(staging, "copy").rename(folder)
    folder.mkdir(exist_ok=True)


def _with_imports(source: Path) -> set[Path]:
    found, waiting = set(), [source]
    while waiting:
        path = waiting.pop()
        if path not in found and path.is_file():
            found.add(path)
            for module, names in _PROJECT_IMPORT.findall(path.read_text(encoding="utf-8")):
                imported = _INSTALL.joinpath(*module.split("."))
                waiting += [imported.with_suffix(".py"), imported / "__init__.py"]
                waiting += [imported / f"{name}.py" for name in re.findall(r"\w+", names)]
    return found


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _bit_count(emit: Callable[[Any, Any, Any], Any]) -> Callable[[Any], int]:
    def count(typing_context: Any, bits: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0], context.get_constant(numba.boolean, False))

        is_integer = isinstance(bits, numba.types.Integer)
        return (numba.int64(numba.uint64), generate) if is_integer else None

    return cast(Callable[[Any], int], cast(Any, intrinsic)(count))


popcount = _bit_count(lambda builder, bits, false: builder.ctpop(bits))
"""Inside kernels: the number of set bits of a 64-bit integer, as an int64."""

trailing_zeros = _bit_count(lambda builder, bits, false: builder.cttz(bits, false))
"""Inside kernels: the index of the lowest set bit, as an int64; 64 if there is none."""
