"""The operator's settings, read from a TOML file in which every key is optional."""

import os
import re
import tomllib
from dataclasses import Field, dataclass, field, fields, is_dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from bot.text_input import as_text, visible

MAX_PREFIX = 5
# tomllib's memory grows with the square of a dotted key, and its stack with each open bracket.
MAX_DOTS = MAX_BRACKETS = 100
MAX_FILE, MAX_LINE = 64_000, 1_000
CURLY_QUOTES = "“”„‟‘’‚‛«»"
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
    workers: int = _number(0, least=0, most=64)
    """0: as many as the machine has room for."""
    idle_seconds: int = _number(300)


@dataclass(frozen=True)
class Backups:
    folder: Path = Path("backups")
    every_hours: int = _number(24, least=0, most=8760)
    keep_days: int = _number(14, most=3650)


@dataclass(frozen=True)
class Metrics:
    port: int = _number(0, least=0, most=65535)
    host: str = "127.0.0.1"


@dataclass(frozen=True)
class Config:
    database: Path = Path("qubic.db")
    prefix: str = "!"
    token_file: Path = Path("token.txt")
    erase_after_days: int = _number(30, least=0, most=3650)
    limits: Limits = Limits()
    engine: Engine = Engine()
    backups: Backups = Backups()
    metrics: Metrics = Metrics()
    env_file: Path = field(default=Path(".env"), metadata={"key": False})
    """Beside the config file."""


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
        return _config({}, Path.cwd())
    path = Path(path)
    text = read_text(path)
    try:
        config = _config(_parse(text), path.absolute().parent)
        if not is_valid_prefix(config.prefix):
            raise ConfigError(
                f"prefix must be 1 to {MAX_PREFIX} characters, with no space, `, @, < or \\ and "
                'no / in front, as in prefix = "!"'
            )
        if config.database == config.backups.folder:
            raise ConfigError("database and backups.folder are the same path; change one")
    except ConfigError as error:
        raise ConfigError(f"{path}: {error}") from None
    return config


def _config(table: dict[str, Any], folder: Path) -> Config:
    return replace(_section(Config, table, folder), env_file=folder / Config.env_file)


def read_text(path: Path) -> str:
    """A small file, whichever editor saved it. Bytes that cannot be read become U+FFFD."""
    try:
        with path.open("rb") as file:
            text = as_text(file, newline="").read(MAX_FILE + 1)
    except OSError as error:
        raise ConfigError(f"Cannot read {path}: {error.strerror}.{misnamed(path)}") from None
    if len(text) > MAX_FILE:
        raise ConfigError(f"{path} is too large: the limit is {MAX_FILE:,} characters.")
    text = visible(text)
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_LINE:
            limit = f"the limit is {MAX_LINE:,} characters"
            raise ConfigError(f"{path}: line {number} is too long: {limit}.")
    return text


def misnamed(path: Path) -> str:
    """A hint, if Notepad has added its hidden .txt to the name."""
    twin = f"{path}.txt"
    return f" There is a file {twin}: remove its last .txt." if os.access(twin, os.F_OK) else ""


def _keys(kind: Any) -> dict[str, Field[Any]]:
    return {spec.name: spec for spec in fields(kind) if spec.metadata.get("key", True)}


def _all_keys() -> dict[str, tuple[str, Any]]:
    """Each key's table ("" at the top) and default. No two tables share a key."""
    keys: dict[str, tuple[str, Any]] = {}
    for spec in _keys(Config).values():
        keys[spec.name] = "", spec.default
        if is_dataclass(spec.default):
            keys |= {inner.name: (spec.name, inner.default) for inner in fields(spec.default)}
    return keys


_KEYS = _all_keys()
_ASSIGNMENT = re.compile(r"\s*([\w.-]+)\s*=\s*(.*)")
_STRAIGHT = re.compile(r'"([^"]*)"\s*(?:#.*)?')
_CURLY = re.compile(rf'["{CURLY_QUOTES}]([^"]*?)["{CURLY_QUOTES}]\s*(?:#.*)?')
_MEANT_ESCAPE = re.compile(r"\\(?:\\|u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5})")


def _plain(key: str) -> str:
    return key.lower().replace("-", "_")


def _check_depth(text: str) -> None:
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > MAX_DOTS:
            raise ConfigError(f"line {number} has too many dots: the limit is {MAX_DOTS}")
    if text.count("[") + text.count("{") > MAX_BRACKETS:
        raise ConfigError(
            f"there are too many brackets: the limit is {MAX_BRACKETS}, and only a table's name "
            "needs them, as in [limits]"
        )


def _parse(text: str) -> dict[str, Any]:
    _check_depth(text)
    lines = [_mended(line) for line in text.split("\n")]
    try:
        return tomllib.loads("\n".join(lines) + "\n")
    except tomllib.TOMLDecodeError as error:
        # The line is never quoted, because it may hold a token.
        place = re.search(r"at line (\d+)", str(error))
        word = re.search(r"[\w-]+", lines[int(place[1]) - 1]) if place else None
        key = _plain(word[0]) if word and _plain(word[0]) in _KEYS else "prefix"
        raise ConfigError(f"{error}. Write each setting once, as in {_example(key)}") from None


def _mended(line: str) -> str:
    """Undoes what pasting from a page or a chat does, and keeps a Windows path's backslashes."""
    line = re.sub(r"[^\S\t]", " ", line).strip()
    assignment = _ASSIGNMENT.fullmatch(line)
    if not assignment:
        return "" if line.startswith("```") else line
    key, value = assignment.groups()
    quoted = _STRAIGHT.fullmatch(value) or _CURLY.fullmatch(value)
    if not quoted:
        return line
    text = quoted[1]
    _, default = _KEYS.get(_plain(key).rpartition(".")[2], ("", None))
    if isinstance(default, Path) and "\\" in _MEANT_ESCAPE.sub("", text):
        text = text.replace("\\", "\\\\")
    return f'{key} = "{text}"'


def _example(key: str) -> str:
    _, default = _KEYS[key]
    if is_dataclass(default):
        return f"[{key}]"
    return f"{key} = {default}" if isinstance(default, int) else f'{key} = "{default}"'


def _section(
    kind: type[_Section], table: dict[str, Any], folder: Path, within: str = ""
) -> _Section:
    known = _keys(kind)
    given: dict[str, Any] = {}
    for key, value in table.items():
        if _plain(key) not in known:
            raise ConfigError(f"unknown key {within}{key}; {_advice(_plain(key), list(known))}")
        if _plain(key) in given:
            raise ConfigError(f"{within}{key} is given twice; keep one")
        given[_plain(key)] = value
    return kind(
        **{key: _value(spec, given.get(key), folder, within + key) for key, spec in known.items()}
    )


def _advice(key: str, known: list[str]) -> str:
    if key in _KEYS:
        table, _ = _KEYS[key]
        return f"it belongs under [{table}]" if table else "it belongs above the first [table]"
    if key.endswith("token"):
        return "the token goes in DISCORD_TOKEN, or alone in the file that token_file names"
    return f"did you mean {' or '.join(get_close_matches(key, known, n=1) or known)}?"


def _value(spec: Field[Any], value: Any, folder: Path, name: str) -> Any:
    default: Any = spec.default
    example = f"as in {_example(spec.name)}"
    if is_dataclass(default):
        if not isinstance(value, dict | None):
            raise ConfigError(f"{name} must be a table, {example}")
        return _section(type(default), value or {}, folder, f"{name}.")
    value = default if value is None else value
    if isinstance(default, int):
        least, most = spec.metadata["range"]
        if type(value) is not int or not least <= value <= most:
            raise ConfigError(f"{name} must be a whole number from {least} to {most}, {example}")
        return value
    text = str(value).strip()
    if not isinstance(value, str | Path) or not text or re.search(r"[\x00-\x1f]", text):
        raise ConfigError(f"{name} must be one line of text in quotes, {example}")
    if "\ufffd" in text:
        raise ConfigError(f"{name} has a character that cannot be read; save the file as UTF-8")
    return folder / _path(text, name, example) if isinstance(default, Path) else str(value)


def _path(text: str, name: str, example: str) -> Path:
    if os.name != "nt" and re.match(r"[a-zA-Z]:[\\/]|\\\\", text):
        raise ConfigError(f"{name} is a Windows path, but this is not Windows; write it {example}")
    if re.search(r"%\w+%|^\$[\w{]", text):
        raise ConfigError(f"{name} cannot hold an environment variable; write it out, {example}")
    if text.endswith(("/", "\\")) and not name.endswith("folder"):
        raise ConfigError(f"{name} must name a file, not a folder, {example}")
    try:
        os.fsencode(text)
        return Path(text.replace("\\", "/")).expanduser()
    except UnicodeError:
        raise ConfigError(f"{name} has a character that this system's locale lacks") from None
    except RuntimeError:
        raise ConfigError(f"{name} starts with ~, but that home folder is unknown") from None
