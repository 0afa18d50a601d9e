"""Resolves the pinned wheels, with the demo's, for each Python and platform that is promised."""

import os
import re
import subprocess
import sys
import tomllib
from itertools import product
from pathlib import Path

from packaging.specifiers import SpecifierSet

PROJECT = Path(__file__).resolve().parents[1]
OLDEST_MACOS = "12.0"
PLATFORMS = (
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
)


def promised_pythons():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return list(SpecifierSet(project["requires-python"]).filter(f"3.{n}" for n in range(100)))


def problem(python, platform):
    done = subprocess.run(
        [
            *(sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--quiet"),
            *("--extra=demo", "--extra=metrics", "--constraints=constraints.txt"),
            *(f"--python-version={python}", f"--python-platform={platform}"),
            *("--only-binary=:all:", "--no-python-downloads", "--system-certs"),
        ],
        cwd=PROJECT,
        env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
        capture_output=True,
        encoding="utf-8",
    )
    if done.returncode:
        return done.stderr
    pins = (PROJECT / "constraints.txt").read_text(encoding="utf-8").lower()
    pinned = set(re.sub(r"[._](?=.*==)", "-", pins).split())
    loose = set(re.findall(r"^\S+==\S+", done.stdout, re.MULTILINE)) - pinned
    return f"not in constraints.txt: {sorted(loose)}" if loose else None


def main():
    pythons = promised_pythons()
    for python, platform in product(pythons, PLATFORMS):
        if found := problem(python, platform):
            sys.exit(f"Python {python} on {platform}: {found}")
    print(f"Python {', '.join(pythons)} has every wheel on {len(PLATFORMS)} platforms.")


if __name__ == "__main__":
    main()
