"""Inputs with their right results."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent


def table(name):
    _header, *rows = (FOLDER / name).read_text(encoding="utf-8").rstrip("\n").split("\n")
    return [tuple(row.split("\t")) for row in rows]


def records(name):
    return [json.loads(line) for line in (FOLDER / name).read_text(encoding="utf-8").splitlines()]
