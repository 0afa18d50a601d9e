import os
import tomllib
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.config import Config, ConfigError, load_config

PROJECT = Path(__file__).parents[1]
CLEAN = """\
database = "data/new/table.db"  # Kept here.
prefix = "?"

[limits]
running_games = 12000  # Plenty.

[backups]
folder = "old café"
"""


def load(folder, content):
    path = folder / "config.toml"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_config(path)


def keys_of(table):
    return {key: keys_of(each) if isinstance(each, dict) else None for key, each in table.items()}


KEYS = {key: inner for key, inner in keys_of(asdict(Config())).items() if key != "env_file"}


def test_the_example_shows_every_key_with_its_default(tmp_path):
    text = (PROJECT / "config.example.toml").read_text(encoding="utf-8")
    assert load(tmp_path, text) == load(tmp_path, "")
    assert keys_of(tomllib.loads(text)) == KEYS


def test_the_manual_lists_every_key():
    manual = (PROJECT / "docs" / "operator-reference.md").read_text(encoding="utf-8")
    for key, inner in KEYS.items():
        for name in [f"{key}.{each}" for each in inner] if inner else [key]:
            assert f"| `{name}` |" in manual


def test_paths_are_relative_to_the_file(tmp_path):
    config = load(tmp_path, CLEAN)
    assert config.database == tmp_path / "data" / "new" / "table.db"
    assert config.token_file == tmp_path / "token.txt"
    assert config.backups.folder == tmp_path / "old café"
    assert (config.prefix, config.limits.running_games) == ("?", 12000)


SAME_MEANING = {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    "utf-32": CLEAN.encode("utf-32"),
    "a code page in a comment": b"# caf\xe9\n" + CLEAN.encode(),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "end of file mark": CLEAN + "\x1a",
    "backslashes": CLEAN.replace("/", "\\"),
    "doubled backslashes": CLEAN.replace("/", "\\\\"),
    "literal string": CLEAN.replace("/", "\\").replace('"', "'"),
    "closing backslash": CLEAN.replace("café", "café\\"),
    "escaped letter": CLEAN.replace("é", "\\u00e9"),
    "curly quotes": CLEAN.replace('= "', "= “").replace('"', "”"),
    "curly single quotes": CLEAN.replace('= "', "= ‘").replace('"', "’"),
    "one curly quote": CLEAN.replace('"?"', '"?”'),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "zero-width spaces": CLEAN.replace("prefix", "\u200bprefix"),
    "key case": CLEAN.replace("database", "DataBase").replace("limits", "LIMITS"),
    "dashes in keys": CLEAN.replace("running_games", "running-games"),
    "code fence": f"```toml\n{CLEAN}```",
}


@pytest.mark.parametrize("form", SAME_MEANING)
def test_a_file_means_the_same_however_it_was_saved(tmp_path, form):
    assert load(tmp_path, SAME_MEANING[form]) == load(tmp_path, CLEAN)


@pytest.mark.parametrize("text", ["Bob’s", "x’ #1", "a#b", "«a»"])
def test_what_is_inside_straight_quotes_is_kept(tmp_path, text):
    assert load(tmp_path, f'database = "{text}"').database.name == text


TOO_MUCH = {
    "brackets": ("prefix = " + "[" * 900, "the limit is 100,"),
    "a bracket a line": ("prefix = " + "[\n" * 1000, "the limit is 100,"),
    "braces": ("prefix = " + "{a=" * 300, "the limit is 100,"),
    "as many as may be": ("prefix = " + "{a=" * 100 + "1" + "}" * 100, "prefix must be"),
    "digits": ("erase_after_days = " + "9" * 5000, "line 1 is too long: the limit is 1,000"),
    "dotted key": ("\n" + "a." * 30_000 + "a = 1", "line 2 is too long: the limit is 1,000"),
    "dots": ("a." * 400 + "a = 1", "too many dots: the limit is 100"),
    "lines": ("# A comment\n" * 6000, "the limit is 64,000"),
}


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ('prefx = "!"', "unknown key prefx; did you mean prefix?"),
        ("[limits]\nrunning = 1", "unknown key limits.running"),
        ("[engine]\nprefix = '!'", "above the first [table]"),
        ("workers = 1", "under [engine]"),
        ("prefix = 1", "prefix must be one line of text"),
        ('prefix = "a b"', "prefix must be 1 to 5"),
        ('prefix = "!"\nPrefix = "?"', "Prefix is given twice"),
        ('prefix = "!"\nprefix = "?"', "line 2"),
        ("\ndatabase = my.db", "line 2, column 12). Write each setting once, as in database = "),
        ('database = ""', "database must be"),
        ('database = "a\\u0000"', "database must be"),
        ('database = "café"'.encode("cp1252"), "save the file as UTF-8"),
        ('database = "%APPDATA%/qubic.db"', "environment variable"),
        ('token_file = "$HOME/token.txt"', "environment variable"),
        ('database = "data/"', "must name a file"),
        ('database = "backups"', "the same path"),
        ("limits = 5", "limits must be a table"),
        *(
            (f"engine.workers = {bad}", "engine.workers must be")
            for bad in ('"2"', "true", -1, 1.5)
        ),
        ("metrics.port = 70000", "from 0 to 65535"),
        ('env_file = "other"', "unknown key env_file"),
        *(pytest.param(*case, id=name) for name, case in TOO_MUCH.items()),
    ],
)
def test_a_mistake_is_named(tmp_path, content, named):
    with pytest.raises(ConfigError) as refusal:
        load(tmp_path, content)
    assert named in str(refusal.value)
    assert "config.toml" in str(refusal.value)


@pytest.mark.skipif(os.name == "nt", reason="these are right there")
@pytest.mark.parametrize("path", [r"C:\Users\new\qubic.db", "c:/qubic.db", r"\\nas\share\q.db"])
def test_a_windows_path_elsewhere_is_refused(tmp_path, path):
    with pytest.raises(ConfigError, match="database is a Windows path"):
        load(tmp_path, f'database = "{path}"')


@pytest.mark.parametrize("form", ['token = "{}"', "DISCORD_TOKEN={}", "{}", "prefix = {}"])
def test_a_token_in_the_config_is_not_repeated(tmp_path, form):
    with pytest.raises(ConfigError) as refusal:
        load(tmp_path, form.format("MTIz.abc.hush"))
    assert "hush" not in str(refusal.value)


def test_notepads_hidden_ending_is_pointed_out(tmp_path):
    (tmp_path / "config.toml.txt").touch()
    with pytest.raises(ConfigError, match=r"remove its last \.txt"):
        load_config(tmp_path / "config.toml")


@given(st.integers(0, len(CLEAN)), st.binary(max_size=6) | st.text(max_size=6).map(str.encode))
def test_no_slip_gives_a_traceback(tmp_path_factory, place, slip):
    clean = CLEAN.encode()
    with suppress(ConfigError):
        config = load(tmp_path_factory.getbasetemp(), clean[:place] + slip + clean[place:])
        assert config.database.is_absolute()
