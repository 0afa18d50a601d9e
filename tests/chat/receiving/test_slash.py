"""What Discord is told about each command."""

import discord
import pytest

from bot.app import create_bot
from bot.chat.receiving import translator
from tests.discord_limits import slash_size


@pytest.fixture
async def registered(config_path):
    bot = create_bot(config_path)
    yield {each.name: each.to_dict(bot.tree) for each in bot.tree.get_commands()}
    await bot.close()


def test_no_command_follows_the_applications_own_settings(registered):
    places = {
        name: (each["integration_types"], each["contexts"]) for name, each in registered.items()
    }
    for name in ("Challenge", "challenge", "play", "accept", "move", "puzzle", "forgetme"):
        assert places[name] == ([0, 1], [0, 1, 2]), name
    for name in ("help", "rules", "games", "review", "profile", "leaderboard"):
        assert places[name] == ([0, 1], [0, 1, 2]), name
    for name in ("history", "tournament"):
        assert places[name] == ([0], [0, 1]), name
    assert all(installs and contexts for installs, contexts in places.values())


@pytest.mark.parametrize(
    ("name", "needs"), [("settings", "manage_guild"), ("end", "manage_messages")]
)
def test_a_moderators_command_is_hidden_from_others(registered, name, needs):
    command = registered[name]
    assert command["default_member_permissions"] == discord.Permissions(**{needs: True}).value
    assert (command["integration_types"], command["contexts"]) == ([0], [0])


async def test_every_command_fits_in_every_language(config_path, monkeypatch):
    def texts(part):
        for field in ("name", "description"):
            yield part.get(field, "")
            yield from (part.get(f"{field}_localizations") or {}).values()
        for inner in (*part.get("options", ()), *part.get("choices", ())):
            yield from texts(inner)

    monkeypatch.setattr(translator, "MAX_DESCRIPTION", 8000)  # Or it would fall back to English.
    bot = create_bot(config_path)
    for command in bot.tree.get_commands():
        payload = await command.get_translated_payload(bot.tree, translator.Translator())
        assert [text for text in texts(payload) if len(text) > 100] == []
        assert len(payload.get("description", "")) < slash_size(payload) <= 8000
    await bot.close()
