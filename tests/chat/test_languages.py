"""Who reads which language."""

import re

import pytest

from bot.game.errors import Refusal
from bot.ui.catalogues import forms
from bot.ui.language_names import for_locale, languages, parse_language
from tests.club import ALICE_WINS, answer_of, buttons_of, labels_of, text_of
from tests.discord_limits import too_long
from tests.languages import NAME, cut_in_pictures
from tests.ui.pseudo_language import source

pytestmark = pytest.mark.config("[limits]\ncommands_per_minute = 600")

NAMES = {"de": "Deutsch", "es": "Español", "pt-BR": "Português (Brasil)", "zh-CN": "简体中文"}


@pytest.fixture
def tagged(translate):
    """German and Spanish, as English with a tag after each text."""
    for language in ("de", "es"):
        texts = {NAME: NAMES[language]}
        for each in source():
            strings = tuple(f"{form}‹{language}›" for form in forms(each.id))
            if each.id and (each.context, each.id) != NAME:
                key = (each.context, each.id) if each.context else each.id
                texts[key] = strings if each.pluralizable else strings[0]
        translate(language, texts)


def language_of(message):
    message = getattr(message, "message", message)
    alts = [each.description for each in message.attachments]
    found = set(re.findall("‹(..)›", " ".join([text_of(message), *labels_of(message), *alts])))
    assert len(found) <= 1, text_of(message)
    return found.pop() if found else "en"


async def tap(member, message, action):
    ids = [each.custom_id for each in buttons_of(message) if not each.disabled]
    wanted = [each for each in ids if each.split(":")[1] == action][-1]
    return answer_of(await member.click(message, custom_id=wanted))


async def added_to(club, locale):
    guild = club.env.create_guild(preferred_locale=locale)
    await club.env.settle()
    club.bot.dispatch("guild_join", club.bot.get_guild(guild.id))  # The simulator does not.
    await club.env.settle()
    return guild


async def speak(club, language):
    return await club.send(club.join("admin", manage_guild=True), f"!settings language {language}")


@pytest.mark.parametrize(
    ("language", "names"),
    [
        ("en", "en, English, EN-gb"),
        ("de", "de, Deutsch, german, DEUTSCH., `de`, ｄｅ"),
        ("es", "es, Español, espanol, Spanish, es-419"),
        ("pt-BR", "pt, pt_br, pt-BR, português, Portugues (Brasil), Português do Brasil"),
        ("zh-CN", "zh, zh-CN, 中文, 简体中文, chinese"),
        (None, "zh-TW, 繁體中文, pt-PT, klingon, de es, d, ?"),
    ],
)
def test_a_language_goes_by_its_code_or_name(translate, language, names):
    for code, name in NAMES.items():
        translate(code, {NAME: name})
    for name in names.split(", "):
        if language:
            assert parse_language(name) == language
        else:
            with pytest.raises(Refusal):
                parse_language(name)
    found = [for_locale(each) for each in ("en-GB", "es-419", "es-ES", "pt-BR", "zh-TW", "it")]
    assert found == ["en", "es", "es", "pt-BR", None, None]


async def test_public_messages_follow_the_server(tagged, club):
    assert "Deutsch `de`" in text_of((await speak(club, "klingon"))[0])
    (confirmed,) = await speak(club, "Deutsch")
    assert (language_of(confirmed), "Deutsch" in confirmed.content) == ("de", True)
    assert "answers to typed commands in this server" in confirmed.content
    (own,) = await club.send(club.alice, "!prefs language español")
    assert language_of(own) == "es" and "Messages that only you see" in own.content
    await club.restart()
    await club.send(club.alice, "!move 9z9")
    await club.alice.slash(club.channel, "help")
    await club.send(club.alice, f"!challenge {club.bob.mention} first casual 30s")
    await tap(club.bob, club.last, "accept")
    board = club.last
    assert language_of(await tap(club.alice, board, "pad")) == "de"
    assert language_of(await tap(club.alice, await tap(club.alice, board, "more"), "hint")) == "de"
    await club.env.advance_time(31)
    for typed, action in (("!tutorial", "lesson"), ("!forgetme", "never")):
        await tap(club.alice, (await club.send(club.alice, typed))[0], action)
    assert {language_of(each) for each in club.posts()[3:]} == {"de"}


async def test_private_ones_follow_the_person_then_their_discord(tagged, locales, club):
    await speak(club, "de")
    board, alice = await club.start(), club.alice

    async def private():
        answers = [await tap(alice, board, "more")]
        answers.append(answer_of(await alice.slash(club.channel, "prefs")))
        answers.append(answer_of(await alice.slash(club.channel, "move", cell="9z9")))
        return {language_of(each) for each in answers}

    for locale, expected in (("en-US", "en"), ("es-419", "es"), ("it", "de")):
        locales[alice.id] = locale
        assert await private() == {expected}
    locales[alice.id] = "en-GB"
    assert language_of(answer_of(await alice.slash(club.channel, "prefs", language="es"))) == "es"
    assert await private() == {"es"}
    await club.send(alice, "!prefs language auto")
    assert await private() == {"en"}


async def test_prefs_takes_a_language_among_other_words(tagged, club):
    async def stored(typed):
        await club.send(club.alice, f"!prefs {typed}")
        found = await club.bot.database.read(lambda store: store.people.preferences(club.alice.id))
        return found.language, found.view

    assert await stored("deutsch") == ("de", "grid")
    assert await stored("tower language xx") == await stored("language") == ("de", "grid")
    assert await stored("language: es tower") == ("es", "tower")
    await club.send(club.alice, "!language: Deutsch")
    assert await stored("") == ("de", "tower")


async def test_a_direct_message_follows_its_person_also_when_they_type(tagged, locales, club):
    alice = club.alice
    await alice.send_dm("!play 1 first")
    chat = alice.user.dm_channel
    locales[alice.id] = "es-ES"
    await tap(alice.user, club.posts(chat)[-1], "put")
    await club.restart()
    for typed, expected in (("!board", "es"), ("!prefs language de", "de"), ("!resign", "de")):
        await alice.send_dm(typed)
        assert language_of(club.posts(chat)[-1]) == expected
    await alice.send_dm("!forgetme")
    await tap(alice.user, club.posts(chat)[-1], "forget")
    await alice.send_dm("!help")
    assert language_of(club.posts(chat)[-1]) == "en"


async def test_only_a_new_server_starts_with_its_locale(tagged, club):
    async def stored():
        return await club.bot.database.read(
            lambda store: [store.guilds.settings(each.id).language for each in guilds]
        )

    guilds = [await added_to(club, each) for each in ("en-US", "es-ES", "it")]
    assert await stored() == ["en", "es", "en"]
    for each in guilds:
        club.env.backend.get_guild(each.id).preferred_locale = "de"
    # As if it had added the bot while that was down.
    await club.bot.database.write(lambda store: store.erasure.erase_guild(guilds[2].id, 1))
    await club.restart()
    assert await stored() == ["en", "es", "de"]


async def test_each_display_of_a_game_has_its_own_language(tagged, club):
    await club.start()
    abroad = await added_to(club, "de")
    channel = abroad.create_text_channel("spiele")
    place = (abroad.id, channel.id, None)
    await club.env.settle()
    await club.bot.database.write(lambda store: store.displays.add(1, place))
    await club.send(club.alice, "1a1")
    assert [language_of(club.posts(each)[-1]) for each in (club.channel, channel)] == ["en", "de"]


async def test_slash_commands_are_synced_when_a_translation_changes(translate, club):
    def synced():
        sent = [each.json for each in club.env.http_requests if each.method == "PUT"]
        return [{each["name"]: each for each in commands} for commands in sent]

    summary = club.bot.tree.get_command("rules").description
    for text in ("Reglas", "Reglas", "Las reglas", "x" * 101):
        translate("es", {summary: text, "Which game": "Juego", "Score Four": "Cuatro"})
        await club.restart()
    rules = [each["rules"] for each in synced()[-3:]]
    assert len(synced()) <= 4
    assert [each["description_localizations"] for each in rules] == [
        {"es-ES": "Reglas", "es-419": "Reglas"},
        {"es-ES": "Las reglas", "es-419": "Las reglas"},
        {},
    ]
    (game,) = rules[0]["options"]
    assert (rules[0]["name_localizations"], game["description_localizations"]["es-ES"]) == (
        {},
        "Juego",
    )
    assert game["choices"][1]["name_localizations"]["es-ES"] == "Cuatro"


async def test_a_slash_example_names_a_choice_as_the_callers_discord_does(translate, locales, club):
    translate("es", {"Score Four": "Cuatro"})
    await speak(club, "es")
    for locale, listed in (("es-ES", "Cuatro"), ("en-US", "Score Four"), ("it", "Score Four")):
        locales[club.alice.id] = locale
        told = answer_of(await club.alice.slash(club.channel, "help", command="play"))
        assert f"`/play game:{listed} " in text_of(told)


@pytest.mark.parametrize("language", languages())
async def test_games_and_their_pictures_fit_in_each_language(club, monkeypatch, language):
    await speak(club, language)
    overflows, cut = too_long(monkeypatch), cut_in_pictures(monkeypatch)
    await club.start()
    for number, cell in enumerate(ALICE_WINS.split()):
        await club.send(club.players[number % 2], cell)
    await club.start("3t", players=3)
    for number, cell in enumerate(["1a1", "1b2", "1c2", "3c3"]):
        await club.send(club.players[number % 3], cell)
    for member in club.players[1:]:
        await club.send(member, "!resign")
    for typed in ("board row", "profile", "analyse", "rules", "rules scorefour", "rules 3t-4d"):
        await club.send(club.alice, f"!{typed}")
    assert [game["ranks"][0] for game in await club.games()] == [1, 1]
    assert (overflows, cut) == ([], {})
    assert ("resigned" in "".join(map(text_of, club.posts()))) == (language == "en")


async def test_a_label_that_is_cut_is_noticed(translate, club, monkeypatch):
    translate("de", {"winner": "Siegerin oder Sieger dieser ganzen Partie"})
    await speak(club, "de")
    cut = cut_in_pictures(monkeypatch)
    await club.start()
    await club.play(ALICE_WINS)
    assert list(cut) == ["★ Siegerin oder Sieger dieser ganzen Partie"]


async def test_each_side_of_a_world_game_keeps_its_language_and_prefix(club, tagged):
    guild = club.env.create_guild("Elsewhere")
    far = guild.create_text_channel("far")
    zoe = club.join("zoe", guild, manage_guild=True, manage_messages=True)
    for setting in ("world on", "language de", "prefix ?"):
        await club.send(zoe, f"!settings {setting}", far)
    known = len(club.posts(far))
    await club.alice.send_dm("prefs language es")
    await club.send(zoe, "?challenge world second", far)
    await club.alice.send_dm("challenge world")
    await club.alice.send_dm("1a1")
    await club.env.advance_time(130)
    await club.alice.send_dm("draw")
    assert {language_of(each) for each in club.posts(far)[known:]} == {"de"}
    assert "`?draw`" in club.posts(far)[-1].content
    await club.restart()
    await club.send(zoe, "?end 1", far)
    await club.alice.send_dm("resign")
    for member, language in ((club.alice, "es"), (zoe, "de")):
        assert {language_of(each) for each in club.posts(member.user.dm_channel)} == {language}
