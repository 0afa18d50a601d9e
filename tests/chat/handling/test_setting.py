import re
from types import SimpleNamespace

import discord
import pytest

from bot.chat.handling.setting import read_role, read_user_id
from bot.game.errors import Refusal
from bot.service import settings
from tests.registered import REGISTERED


@pytest.fixture
def admin(club):
    return club.join("admin", manage_guild=True)


async def test_a_change_is_confirmed_in_one_line_and_kept(club, admin):
    assert await club.say(admin, "!settings boards Keep") == "**Boards:** a new one for every move"
    await club.restart()
    assert (await club.say(admin, "!settings board")).endswith("move · `!settings boards live`")
    stored = await club.bot.database.read(lambda store: store.guilds.settings(club.guild.id))
    assert stored.keep_boards is True


async def test_every_example_in_the_list_changes_its_setting(club, admin):
    lines = [await club.say(admin, f"!settings {each.name}") for each in REGISTERED.settings]
    listed = re.findall(r"· `!(settings \w+) (.+)`", "\n".join(lines))
    await club.env.advance_time(60)
    assert len(listed) >= 8
    for command, value in listed:
        asked = f"{club.bot.user.mention} {command}"
        before = await club.say(admin, asked)
        confirmed = (await club.send(admin, f"{asked} {value}"))[0].content.splitlines()[0]
        assert not before.startswith(confirmed)
        assert (await club.say(admin, asked)).startswith(confirmed)
        await club.env.advance_time(10)


async def test_a_channel_is_read_as_people_name_it(club, admin):
    fun = club.guild.create_text_channel("🎲-fun")
    both = f"**Channels:** {club.channel.mention} {fun.mention}"
    for typed in ("#games #fun", "Games, fun.", f"here and {fun.id}", f"#games{fun.mention}"):
        assert await club.say(admin, f"!settings channels {typed}") == both
    club.guild.create_text_channel("games")
    await club.env.settle()
    assert "More than one" in await club.say(admin, "!settings channels #games")


async def test_a_role_is_read_as_people_name_it(club):
    role = club.guild.create_role("Cube Champion")
    await club.env.settle()
    call = SimpleNamespace(guild=club.bot.get_guild(club.guild.id))
    for typed in (f"<@&{role.id}>", str(role.id), "@cube champion", "Cube Champion."):
        assert read_role(call, typed).id == role.id
    assert read_role(call, "off") is None
    for typed in ("cube", club.alice.mention, "@"):
        with pytest.raises(Refusal, match="bad_role"):
            read_role(call, typed)


def test_a_user_is_a_mention_or_an_id():
    assert read_user_id("<@!12>") == 12
    assert read_user_id(" 123456789012345678.") == 123456789012345678
    for typed in ("@ann", "<@&12>", "12", "9" * 19):
        with pytest.raises(Refusal, match="not_a_mention"):
            read_user_id(typed)


def test_no_two_settings_share_a_name():
    names = [setting.name for setting in REGISTERED.settings]
    assert len(set(names)) == len(names)


@pytest.mark.parametrize(
    "key", [setting.key for setting in REGISTERED.settings], ids=lambda key: key.name
)
def test_a_default_can_be_stored_and_read_back(desk, key):
    desk.ask(1, settings.change, key, key.default)
    stored = desk.run(lambda store: store.guilds.settings(1))
    assert stored.has_chosen(key) and stored[key] == key.default


async def test_a_deleted_role_unsets_only_the_settings_that_named_it(club):
    admin = club.join("admin", manage_guild=True, manage_roles=True)
    role = club.guild.create_role(
        "Players", permissions=discord.Permissions.none(), mentionable=True
    )
    for words in ("role Players", "crown Players", "champion here"):
        await club.send(admin, f"!settings {words}")
    assert (await club.say(admin, "!settings")).count(f"<@&{role.id}>") == 2
    club.env.backend.delete_role(club.guild.id, role.id)
    await club.env.settle()
    listed = await club.say(admin, "!settings")
    assert "<@&" not in listed and club.channel.mention in listed
