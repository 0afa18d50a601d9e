"""Settings by touch: the panel, and Set up."""

import discord
import pytest

from bot.game.typed.zones import zones_of_locale
from bot.ui.forms import Listed
from tests.club import answer_of, buttons_of, text_of
from tests.registered import REGISTERED

pytestmark = pytest.mark.config("[limits]\ncommands_per_minute = 600")


@pytest.fixture
def admin(club):
    return club.join("dave", manage_guild=True)


async def choose(member, message, *values):
    """In the message's first menu."""
    menu = buttons_of(message)[0]
    return answer_of(await member.select(message, list(values), custom_id=menu.custom_id))


async def stored(club):
    settings = await club.bot.database.read(lambda store: store.guilds.settings(club.guild.id))
    return {setting.name: settings[setting.key] for setting in REGISTERED.settings}


async def test_every_listed_choice_does_what_typing_it_does(club, admin):
    await club.send(admin, "!settings")
    panel = club.last
    for setting in REGISTERED.settings:
        if isinstance(setting.choices, Listed):
            continue
        page = await choose(admin, panel, setting.name)
        value = [option.value for option in buttons_of(page)[0].options if not option.default][-1]
        before = await stored(club)
        panel = await choose(admin, page, value)
        touched = await stored(club)
        assert [name for name in touched if touched[name] != before[name]] == [setting.name]
        await admin.slash(club.channel, "settings", setting=setting.name, value="default")
        await admin.slash(club.channel, "settings", setting=setting.name, value=value)
        assert await stored(club) == touched


async def test_channels_and_roles_come_from_discords_lists(club, admin):
    other = club.guild.create_text_channel("other")
    role = club.guild.create_role("Players", mentionable=True)
    (panel,) = await club.send(admin, "!settings")
    panel = await choose(admin, await choose(admin, panel, "channels"), club.channel, other)
    assert f"<#{club.channel.id}> <#{other.id}>" in text_of(panel)
    panel = await choose(admin, await choose(admin, panel, "role"), role)
    assert (await stored(club))["role"] == role.id
    await club.tap(admin, await choose(admin, panel, "channels"), "Default: all")
    assert (await stored(club))["channels"] == ()
    assert len(club.posts()) == 1


async def test_a_reset_still_asks_first(club, admin):
    (panel,) = await club.send(admin, "!settings")
    assert "permanent" in text_of(await choose(admin, panel, "reset"))


async def test_only_a_manager_changes_anything(club, admin):
    (panel,) = await club.send(admin, "!settings")
    before, page = await stored(club), await choose(admin, panel, "pings")
    answers = [await choose(club.alice, page, "off")]
    for action in ("settings", "unset:pings", "setup:0", f"setup-in:{club.channel.id}:UTC"):
        answers.append(answer_of(await club.tap_id(club.alice, f"qb:{action}")))
    assert all(answer.ephemeral and "Manage Server" in answer.content for answer in answers)
    assert await stored(club) == before


async def test_set_up_takes_two_taps(club, admin):
    (card,) = await club.send(admin, "!help")
    before, question = await stored(club), await club.tap(admin, card, "Set up")
    assert question.ephemeral and await stored(club) == before
    await club.restart()
    chicago = f"qb:setup-in:{club.channel.id}:America/Chicago"
    done = answer_of(await admin.click(question, custom_id=chicago))
    after = await stored(club)
    changed = {name: str(value) for name, value in after.items() if value != before[name]}
    here = str(club.channel.id)
    assert changed == {"timezone": "America/Chicago", "daily": here, "champion": here}
    assert "is your games channel" in text_of(done)


async def test_set_up_in_another_channel_and_zone_also_allows_that_channel(club, admin):
    other = club.guild.create_text_channel("other")
    await club.send(admin, "!settings channels here")
    question = await choose(admin, answer_of(await club.tap_id(admin, "qb:setup:0")), other)
    zones = answer_of(await admin.click(question, label="Another time zone"))
    await choose(admin, zones, "America/New_York")
    after = await stored(club)
    assert (after["champion"], after["channels"]) == (other.id, (club.channel.id, other.id))


async def test_set_up_refuses_a_channel_in_which_the_bot_cannot_post(club, admin):
    closed = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    other = club.guild.create_text_channel("other", overwrites=closed)
    before = await stored(club)
    answer = answer_of(await club.tap_id(admin, f"qb:setup-in:{other.id}:Asia/Tokyo"))
    assert "cannot post there" in answer.content and await stored(club) == before


@pytest.mark.parametrize("locale", list(discord.Locale))
def test_every_locale_suggests_a_zone(locale):
    assert zones_of_locale(locale.value, now=1_800_000_000_000)
