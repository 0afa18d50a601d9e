"""The home card, the rules and help."""

import re

from bot.chat.commands.lobby.challenges import challenge
from bot.chat.commands.play.boards import board
from bot.chat.handling.arguments import Arguments
from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, Command
from bot.chat.handling.feature import Feature
from bot.chat.handling.loose_typing import SYNONYMS
from bot.chat.handling.options import GameOption
from bot.chat.sending.topic import Topic
from bot.game.errors import Refusal
from bot.game.typed.options import parse_variant
from bot.game.variants import VARIANTS, Variant
from bot.service.delivery.welcome import WelcomePost, read_welcome
from bot.service.people.preferences import own_preferences
from bot.service.play.games import variant_at_hand
from bot.store.delivery.posts import Post
from bot.ui.help import overview, setting_reply, topic_reply, usage_refusals
from bot.ui.home import home_card
from bot.ui.language import reader
from bot.ui.reply import Reply, button_id
from bot.ui.rules import rules_reply
from bot.ui.settings import set_up_button

_CHALLENGE_OPTION = re.compile(r"world|match(es)?|bo\d")


async def rules(call: Call, game: GameOption = None) -> None:
    variant = game or await call.read(variant_at_hand)
    theme = (await call.read(own_preferences)).theme
    await call.show(rules_reply(variant, theme, call.backend.extras))


async def tap_challenge(call: Call, variant: Variant) -> None:
    await challenge(call, game=variant)


async def home(call: Call) -> None:
    settings, in_server = await call.settings(), call.place.in_server
    world = settings.world if in_server else not call.as_guest
    set_up = set_up_button() if _manages(call) else None
    await call.show(home_card(settings.variant, call.backend.extras, in_server, set_up, world))


def _manages(call: Call) -> bool:
    return call.place.in_server and call.has_permission("manage_guild")


async def tap_board(call: Call) -> None:
    async with call.wording(private=False):
        await board(call)


def _welcome_marks(post: Post) -> list[str]:
    return [button_id("setup", post.channel_id)]


def feature(others: Feature) -> Feature:
    """With help on the other features' commands."""
    topics = others.help_topics
    subjects = {word: name for name, topic in topics.items() for word in topic.subjects}
    server_settings = {setting.name: setting for setting in others.settings}

    async def suggest(call: Call, typed: str) -> list[str]:
        return [name for name in topics if name.startswith(typed.strip().lower())]

    async def list_commands(call: Call) -> None:
        variant = (await call.settings()).variant
        await call.show(overview(topics, variant.id, call.place.in_server, _manages(call)))

    def welcome(news: tuple[Variant, int]) -> Reply:
        variant, channel_id = news
        return home_card(variant, others.extras, True, set_up_button(channel_id))

    async def help_(call: Call, command: str = "") -> None:
        arguments = Arguments(call, command)
        name = re.sub(r"^\W+|\W+$", "", arguments.rest().removeprefix(reader().prefix))
        if name in ("commands", "all"):
            await list_commands(call)
            return
        name = name if name in names else SYNONYMS.get(name) or subjects.get(name, name)
        name = "challenge" if _CHALLENGE_OPTION.fullmatch(name) else name
        if name not in names and (setting := server_settings.get(name)):
            await call.reply(setting_reply(name, setting.label, setting.examples))
        elif name and name not in names:
            try:
                game = parse_variant(name)
            except Refusal:
                raise arguments.refusal("not_understood", word=name) from None
            await rules(call, game)
        elif name:
            await call.reply(topic_reply(names[name], topics[names[name]]))
        else:
            await home(call)

    own = (
        Command("rules", rules, (Arguments.game,), user_install=True),
        Command("help", help_, typed=help_, suggestions={"command": suggest}, user_install=True),
    )
    names = {
        name: each.name for each in (*others.commands, *own) for name in (each.name, *each.aliases)
    }
    actions = (
        Action("home", home),
        Action("commands", list_commands),
        Action("show", tap_board),
        Action("rules", rules, (VARIANTS.__getitem__,)),
        Action("challenge", tap_challenge, (VARIANTS.__getitem__,), anywhere=False),
    )
    greeting = Topic(WelcomePost, read_welcome, welcome, _welcome_marks)
    return Feature(own, actions, topics=(greeting,), refusals=(usage_refusals(topics),))
