"""Stops `make`, with what to do, on a Python for which the pinned libraries have no wheels."""

import platform
import sys

OLDEST, NEWEST = (3, 11), (3, 14)

if not OLDEST <= sys.version_info[:2] <= NEWEST:
    sys.exit(
        f"qubic-bot needs Python 3.11 to 3.14, and this is {platform.python_version()}. "
        "Install one of those and name it, as in: make run PYTHON=python3.13"
    )
if sys.platform == "darwin" and platform.machine() != "arm64":
    sys.exit("qubic-bot needs a Python built for Apple silicon. On an Intel Mac, use Docker.")
if sys.platform == "linux" and platform.libc_ver()[0] != "glibc":
    sys.exit("qubic-bot needs a Linux with glibc, such as Debian. On Alpine, use Docker.")
