import shutil

import pytest

from bot.cli import main
from tests.cli.commands import WON_GAME, demo


@pytest.fixture(autouse=True)
def no_token(monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, with an empty config.toml."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config.toml").touch()
    return tmp_path


@pytest.fixture
def cli(folder, capsys):
    """Runs a command in this process; returns its exit code and all that it printed."""

    def run(*words):
        status = main(list(map(str, words)))
        return status, "".join(capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """A demo's folder and output, after one whole game and the start of another."""
    folder = tmp_path_factory.mktemp("played")
    (folder / "config.toml").touch()
    script = [*WON_GAME, "player1: !leaderboard", *WON_GAME[:3]]
    return folder, demo(folder, "\n".join(script), "--config", "config.toml")


@pytest.fixture
def database(played, folder):
    return shutil.copyfile(played[0] / "qubic.db", folder / "qubic.db")
