"""Which Noto font draws a character that DejaVu Sans lacks or would leave unjoined."""

import os
import unicodedata
from functools import cache
from pathlib import Path

FONT_FOLDER = Path(__file__).parents[1] / "fonts"
SYSTEM_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "C:/Windows/Fonts",
    "~/AppData/Local/Microsoft/Windows/Fonts",
)

_CJK_FILES = "NotoSansCJK-Bold-common.otf", "NotoSansCJK-Bold.ttc"
_CJK_BLOCKS = (
    range(0x1100, 0x1200),
    range(0x2E80, 0xA000),
    range(0xAC00, 0xD800),
    range(0xF900, 0xFB00),
    range(0xFF01, 0xFF66),
    range(0x20000, 0x32400),
)
_FIRST_HEBREW = 0x590  # Latin, Greek, Cyrillic and Armenian come before.
# A file from each of Debian's packages.
_SYSTEM_PACKAGES = {"fonts-noto-cjk": _CJK_FILES[1], "fonts-noto-core": "NotoSansTamil-Bold.ttf"}


def _is_cjk(char: str) -> bool:
    return any(ord(char) in block for block in _CJK_BLOCKS)


def font_files(char: str) -> list[Path]:
    """The fonts that may have a character, the bundled first, by the script in its name."""
    if ord(char) < _FIRST_HEBREW:
        return []
    script = unicodedata.name(char, "").removeprefix("EXTENDED ").replace("-", " ").split(" ")[0]
    names = _CJK_FILES if _is_cjk(char) else [f"NotoSans{script.title()}-Bold.ttf"]
    return [_installed()[name] for name in names if name in _installed()]


def missing_font_packages() -> list[str]:
    """The system's packages that are missing, so that rarer names are left out of pictures."""
    return [package for package, name in _SYSTEM_PACKAGES.items() if name not in _installed()]


@cache
def _installed() -> dict[str, Path]:
    # Path.expanduser would raise for a user without a home.
    folders = [Path(os.path.expanduser(folder)) for folder in SYSTEM_FOLDERS]  # noqa: PTH111
    return {
        file.name: file
        for folder in (*folders, FONT_FOLDER)
        if folder.is_absolute()
        for file in folder.rglob("NotoSans*-Bold*")
    }
