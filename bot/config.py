"""The operator's settings, read from a TOML file in which every key is optional."""

import tomllib
from dataclasses import dataclass, field, fields, is_dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

MAX_PREFIX = 5
_Section = TypeVar("_Section")


class ConfigError(Exception):
    """Says which key is wrong, and what would be right."""


def _number(default: int, least: int = 1, most: int = 1_000_000) -> Any:
    return field(default=default, metadata={"range": (least, most)})


@dataclass(frozen=True)
class Limits:
    commands_per_minute: int = _number(60)
    challenges_per_user: int = _number(10)
    games_per_user: int = _number(30)
    running_games: int = _number(10_000)
    engine_jobs: int = _number(50)


@dataclass(frozen=True)
class Engine:
    workers: int = _number(2, most=64)
    idle_seconds: int = _number(300)


@dataclass(frozen=True)
class Config:
    database: Path = Path("qubic.db")
    prefix: str = "!"
    token_file: Path = Path("token.txt")
    erase_after_days: int = _number(30, least=0, most=3650)
    limits: Limits = Limits()
    engine: Engine = Engine()


def is_valid_prefix(prefix: str) -> bool:
    """Short, visible, and safe to show inside code marks."""
    return (
        1 <= len(prefix) <= MAX_PREFIX
        and prefix.isprintable()
        and not prefix.startswith("/")
        and not any(char.isspace() or char in "`@<\\" for char in prefix)
    )


def load_config(path: str | Path | None) -> Config:
    """With no path, the defaults, with files in the current folder."""
    if path is None:
        return _section(Config, {}, Path.cwd())
    path = Path(path)
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        config = _section(Config, table, path.absolute().parent)
    except (OSError, UnicodeError, tomllib.TOMLDecodeError, ConfigError) as error:
        raise ConfigError(f"{path}: {error}") from None
    if not is_valid_prefix(config.prefix):
        raise ConfigError(
            f'{path}: prefix must be 1 to {MAX_PREFIX} characters, as in prefix = "!"'
        )
    return config


def _section(
    kind: type[_Section], table: dict[str, Any], folder: Path, within: str = ""
) -> _Section:
    assert is_dataclass(kind)
    known = {spec.name: spec for spec in fields(kind)}
    for key in table.keys() - known.keys():
        guesses = get_close_matches(key, known, n=1) or list(known)
        raise ConfigError(f"unknown key {within}{key}; did you mean {' or '.join(guesses)}?")
    values: dict[str, Any] = {}
    for key, spec in known.items():
        default: Any = spec.default
        name, value = within + key, table.get(key)
        if is_dataclass(default):
            if not isinstance(value, dict | None):
                raise ConfigError(f"{name} must be a table, as in [{name}]")
            values[key] = _section(type(default), value or {}, folder, f"{name}.")
            continue
        value = default if value is None else value
        if isinstance(default, int):
            least, most = spec.metadata["range"]
            if type(value) is not int or not least <= value <= most:
                raise ConfigError(f"{name} must be a whole number from {least} to {most}")
        elif not isinstance(value, str | Path) or value == "":
            raise ConfigError(f'{name} must be text in quotes, as in {key} = "{default}"')
        values[key] = folder / Path(str(value)).expanduser() if isinstance(default, Path) else value
    return kind(**values)
