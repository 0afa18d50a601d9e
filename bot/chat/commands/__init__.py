"""The handlers of commands and buttons: a module for each subject, or a package if it is large."""

from collections.abc import Sequence

from bot.chat.commands import delivery, guide, settings, standings
from bot.chat.commands.lobby import blocks, challenge_form, challenges, overview, quick_games, world
from bot.chat.commands.people import personal, preferences
from bot.chat.commands.play import boards, moderation, moves, offers, slow_games, touch
from bot.chat.handling.feature import Feature
from bot.config import Config
from bot.game.clock import DAY
from bot.service import heartbeat
from bot.service.lobby import pairing
from bot.service.people import privacy
from bot.store.people.erasure_notes import ErasureNotes
from bot.ui.help import CORE_HELP
from bot.ui.lobby.refusals import LOBBY_REFUSALS
from bot.ui.play.refusals import PLAY_REFUSALS
from bot.ui.refusals.general import GENERAL_REFUSALS
from bot.ui.refusals.rules import RULE_REFUSALS
from bot.ui.settings import SETTINGS_REFUSALS
from bot.ui.standings.leaderboards import STANDINGS_REFUSALS


def with_core(features: Sequence[Feature], config: Config) -> Feature:
    upkeep = Feature(
        due=(heartbeat.DUE, privacy.erasing_servers(config.erase_after_days * DAY)),
        refusals=(
            GENERAL_REFUSALS,
            RULE_REFUSALS,
            PLAY_REFUSALS,
            LOBBY_REFUSALS,
            STANDINGS_REFUSALS,
            SETTINGS_REFUSALS,
        ),
        help=(CORE_HELP,),
    )
    core = (
        *(
            challenges,
            challenge_form,
            quick_games,
            overview,
            delivery,
            touch,
            offers,
            boards,
            slow_games,
        ),
        *(preferences, blocks, moderation, settings, world),
    )
    parts = Feature.combined([upkeep, *(module.FEATURE for module in core), *features])
    # Last, so that it finds those whom other jobs have just left waiting.
    parts = Feature.combined([parts, Feature(due=(pairing.looking(config.limits),))])
    open_to_features = (boards, moves, standings, settings)
    parts = Feature.combined([parts, *(module.feature(parts) for module in open_to_features)])
    parts = Feature.combined([parts, personal.feature(parts, ErasureNotes(config))])
    return Feature.combined([parts, guide.feature(parts)])
