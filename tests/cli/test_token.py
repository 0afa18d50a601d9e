import logging

import pytest

from bot.cli import logs
from bot.cli.failure import Failure
from bot.cli.has_token import has_token
from bot.cli.token import application_id, find_token, token_source
from bot.config import load_config

TOKEN = "MTIzNDU2Nzg5MDEyMzQ1Njc4OQ.GaBcDe.made-up_token"
PASTED = [
    *("{}", " {} \r\n", '"{}"', "'{}'", "“{}”", "`{}`", "<{}>", "\ufeff{}", "{}\u200b", "Bot {}"),
    *("DISCORD_TOKEN={}", 'export DISCORD_TOKEN="{}"', 'set "DISCORD_TOKEN={}"', "Token: {}"),
    *("$env:DISCORD_TOKEN = '{}'", "# My bot\n\n{}\n", 'token = "Bot {}"  # Secret', "{}\xa0"),
]


@pytest.mark.parametrize("form", PASTED)
def test_a_token_is_found_however_it_was_pasted(folder, monkeypatch, form):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        (folder / "token.txt").write_bytes(form.format(TOKEN).encode(encoding))
        assert find_token(load_config(None)) == TOKEN
    (folder / "token.txt").write_text("overruled")
    monkeypatch.setenv("DISCORD_TOKEN", form.format(TOKEN))
    assert find_token(load_config(None)) == TOKEN


@pytest.mark.parametrize("blank", ["", " ", '""'])
def test_a_blank_variable_gives_way_to_the_file(folder, monkeypatch, blank):
    monkeypatch.setenv("DISCORD_TOKEN", blank)
    assert find_token(load_config(None)) is None
    (folder / "token.txt").write_text(TOKEN)
    assert find_token(load_config(None)) == TOKEN


@pytest.mark.parametrize("text", ["hush hush", "hush\nhush", "hush…", "hushſ"])
def test_what_cannot_be_a_token_is_refused_and_not_repeated(folder, text):
    (folder / "token.txt").write_text(text, encoding="utf-8")
    with pytest.raises(Failure, match=r"token\.txt should hold the token alone") as failure:
        find_token(load_config(None))
    assert "hush" not in str(failure.value)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32"])
def test_a_token_file_needs_no_byte_order_mark(folder, encoding):
    (folder / "token.txt").write_bytes(TOKEN.encode(encoding))
    assert find_token(load_config(None)) == TOKEN


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('"' * 1000, "the limit is 500"),
        ('"' * 490 + "!", "should hold the token alone"),
        ("#\n" * 40_000, "the limit is 64,000"),
    ],
    ids=["too long", "just short enough", "too large"],
)
def test_a_token_file_has_limits(cli, folder, text, named):
    (folder / "token.txt").write_text(text)
    status, said = cli("run")
    assert status == 78 and named in said


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("form", ["DISCORD_TOKEN={}", 'A=1\r\nexport DISCORD_TOKEN = "{}" # Mine'])
def test_a_dot_env_beside_the_config_comes_last(folder, form, encoding):
    (beside := folder / "elsewhere").mkdir()
    (beside / "config.toml").touch()
    (beside / ".env").write_bytes(form.format(TOKEN).encode(encoding))
    config = load_config(beside / "config.toml")
    assert (find_token(config), token_source(config)) == (TOKEN, str(beside / ".env"))
    assert find_token(load_config(None)) is None
    (beside / "token.txt").write_text("first")
    assert find_token(config) == "first"


def test_a_folder_named_dot_env_is_no_error(folder):
    (folder / ".env").mkdir()
    assert find_token(load_config(None)) is None


def test_a_token_names_its_application():
    assert application_id(TOKEN) == 1234567890123456789
    assert [application_id(each) for each in ("1234567890", "a.b.c", "..", "")] == [None] * 4


def test_run_without_a_token_says_what_to_do(cli, folder):
    status, said = cli("run")
    assert status == 78
    assert all(part in said for part in ("Reset Token", "DISCORD_TOKEN", "token.txt", "demo"))
    assert [path.name for path in folder.iterdir()] == ["config.toml"]


def test_make_run_starts_the_demo_only_without_a_token(folder, capsys):
    assert not has_token()
    assert "no Discord token" in capsys.readouterr().out
    (folder / "config.toml").write_text('token_file = "secret"')
    (folder / "secret").write_text(TOKEN)
    assert has_token()


def test_the_log_hides_tokens_also_in_tracebacks():
    error = OSError(f"Bot {TOKEN} at /api/v10/webhooks/12/aW50ZXJh/messages")
    record = logging.makeLogRecord({"msg": TOKEN, "exc_info": (OSError, error, None)})
    line = logs._Formatter(TOKEN).format(record)
    assert line.endswith(
        "[hidden]\nOSError: Bot [hidden] at /api/v10/webhooks/12/[hidden]/messages"
    )
