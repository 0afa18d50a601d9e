import pytest

from bot.cli.check import FONTS
from bot.store import integrity
from bot.store.errors import DatabaseRefused
from bot.store.schema import open_for_writing
from renderers.drawing import scripts
from tests.cli.commands import PAGE, SPOILERS, overwrite_page, sql


def test_a_new_set_up_passes_and_nothing_is_made(cli, folder):
    status, said = cli("check")
    assert status == 0
    assert "no Discord token" in said and "client_id=APPLICATION_ID" in said
    assert [path.name for path in folder.iterdir()] == ["config.toml"]


def test_the_invite_link_is_for_the_tokens_application(cli, folder, database):
    (folder / "token.txt").write_text("MTIzNDU2Nzg5MDEyMzQ1Njc4.abc.hush")
    status, said = cli("check")
    assert status == 0 and "is sound" in said and "hush" not in said
    assert said.splitlines()[-1] == (
        "https://discord.com/oauth2/authorize?client_id=123456789012345678"
        "&scope=bot+applications.commands&permissions=309237763072"
    )
    assert "client_id=123456789012345678&scope=applications.commands&integration_type=1\n" in said


def test_missing_certificates_fail(cli, folder, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(folder / "none.pem"))
    monkeypatch.setenv("SSL_CERT_DIR", str(folder))
    status, said = cli("check")
    assert status == 78 and "lacks the root certificates" in said


@pytest.mark.parametrize("command", ["check", "export", "backup"])
@pytest.mark.parametrize("how", SPOILERS)
def test_a_bad_database_fails(cli, database, how, command):
    spoil, named = SPOILERS[how]
    spoil(database)
    status, said = cli(command)
    assert status == 78 and named in said


@pytest.mark.parametrize(
    ("config", "named"),
    [
        ("prefx = 1", "unknown key prefx"),
        ('database = "."', "is a folder"),
        ('database = "config.toml/qubic.db"', "not a folder"),
        ('backups.folder = "config.toml"', "not a folder"),
    ],
)
def test_a_bad_config_fails(cli, folder, config, named):
    (folder / "config.toml").write_text(config)
    status, said = cli("check")
    assert status == 78 and named in said


@pytest.mark.parametrize("name", ["Missing.ttf", "LICENSE"])
def test_a_missing_or_broken_font_fails(cli, monkeypatch, name):
    monkeypatch.setattr("bot.cli.check.FONTS", [name])
    status, said = cli("check")
    assert status == 78 and "Cannot load the fonts" in said


def test_every_bundled_font_is_checked_and_the_systems_are_named(cli, monkeypatch):
    assert sorted(FONTS) == sorted(each.name for each in scripts.FONT_FOLDER.glob("*.?tf"))
    monkeypatch.setattr(scripts, "_installed", dict)
    status, said = cli("check")
    assert status == 0 and "install the system's fonts-noto-cjk and fonts-noto-core" in said
    monkeypatch.setattr("bot.cli.check.missing_font_packages", list)
    assert "ok      fonts" in cli("check")[1]


def test_a_missing_extra_says_how_to_install_it(cli, folder, monkeypatch):
    monkeypatch.setattr("bot.cli.failure.find_spec", lambda name: None)
    (folder / "config.toml").write_text("metrics.port = 9464")
    for command, extra in (("check", "metrics"), ("demo", "demo")):
        status, said = cli(command)
        assert status == 78 and f'pip install ".[{extra}]"' in said


@pytest.mark.parametrize("where", ["middle", "end"])
def test_start_up_samples_a_large_database_for_damage(database, monkeypatch, where):
    monkeypatch.setattr(integrity, "SMALL_BYTES", 0)
    numbers = "WITH RECURSIVE n(i) AS (SELECT 3 UNION ALL SELECT i + 1 FROM n WHERE i < 5000) "
    sql(
        database,
        f"{numbers} INSERT INTO games (id, guild_id, channel_id, ruleset, options, started_at)"
        " SELECT i, 1, 1, 1, '', 0 FROM n",
    )
    sql(database, f"{numbers} INSERT INTO events SELECT i, 0, 'move', 0, zeroblob(400), 0 FROM n")
    open_for_writing(database).close()
    pages = database.stat().st_size // PAGE
    overwrite_page(database, pages // 2 if where == "middle" else pages)
    with pytest.raises(DatabaseRefused, match="damaged"):
        open_for_writing(database)
