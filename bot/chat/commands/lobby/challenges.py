"""Getting a game started."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from bot.chat.handling.arguments import Arguments
from bot.chat.handling.call import Call
from bot.chat.handling.command import Action, Command, number
from bot.chat.handling.feature import Feature
from bot.chat.handling.options import GameOption, OneOf, PersonOption
from bot.chat.handling.starting import check_members, start
from bot.chat.receiving.interaction_call import InteractionCall
from bot.chat.sending.topic import Topic
from bot.game.errors import Unreadable
from bot.game.options import MAX_PLAYERS
from bot.game.strength import STRONGEST, WEAKEST, as_level, in_tenths
from bot.game.typed.options import RequestedOptions, parse_level, parse_options, spell_out_days
from bot.service.delivery import news
from bot.service.lobby import answers, challenges, odds, rematches, waiting
from bot.service.play import matches
from bot.service.play.games import Game
from bot.service.request import Person, Request
from bot.service.standings import results
from bot.store.delivery.posts import Post
from bot.store.lobby.challenges import Challenge
from bot.store.store import Store
from bot.ui.lobby.challenge_form import CLOCKS
from bot.ui.lobby.challenges import challenge_reply
from bot.ui.lobby.closings import challenge_fate, withdrawn
from bot.ui.reply import button_id

_Seat = Annotated[int | None, OneOf({"first": 0, "second": 1})]


async def challenge(
    call: Call,
    opponent: PersonOption = None,
    game: GameOption = None,
    seat: _Seat = None,
    clock: str = "",
    options: str = "",
    third: PersonOption = None,
) -> None:
    invited = [person for person in (opponent, third) if person]
    await _challenge(call, invited, _with_text(RequestedOptions(game, seat=seat), clock, options))


async def play(
    call: Call,
    game: GameOption = None,
    level: str = "",
    seat: _Seat = None,
    clock: str = "",
    options: str = "",
) -> None:
    chosen = RequestedOptions(game, seat=seat, level=parse_level(level) if level else None)
    await _play(call, [], _with_text(chosen, clock, options))


def _with_text(chosen: RequestedOptions, clock: str, options: str) -> RequestedOptions:
    return parse_options(f"clock {spell_out_days(clock)} {options}" if clock else options, chosen)


async def typed_challenge(call: Call, text: str) -> None:
    arguments = Arguments(call, text)
    await _challenge(call, arguments.people, parse_options(arguments.text))


async def typed_play(call: Call, text: str) -> None:
    arguments = Arguments(call, text)
    people = [person for person in arguments.people if not person.is_computer]
    await _play(call, people, parse_options(arguments.text))


async def _play(call: Call, people: list[Person], requested: RequestedOptions) -> None:
    computers = max(1, (requested.players or 2) - 1 - len(people))
    if requested.against == "anyone" or requested.world:
        computers = 0
    await _challenge(call, people + [call.the_bot] * computers, requested)


async def _challenge(call: Call, invited: Sequence[Person], requested: RequestedOptions) -> None:
    if requested.against not in (None, "anyone", "computer"):
        if (start_against := call.backend.opponents.get(requested.against)) is None:
            raise Unreadable("option_unknown", word=requested.against)
        await start_against(call, invited, requested)
        return
    if requested.against == "computer" and call.the_bot not in invited:
        invited = [*invited, call.the_bot]
    if any(person.is_computer for person in invited):
        call.backend.computer.check_has_room()
    await check_members(call, invited[:MAX_PLAYERS])
    await start(
        call, lambda store, request: challenges.challenge(store, request, invited, requested)
    )


async def accept(call: Call, player: PersonOption = None) -> None:
    await _accept(call, player)


async def _accept(call: Call, player: Person | None, subject: str | None = None) -> None:
    await start(call, lambda store, request: answers.accept(store, request, player, subject))


async def decline(call: Call, player: PersonOption = None) -> None:
    await _decline(call, player)


async def _decline(call: Call, player: Person | None, subject: str | None = None) -> None:
    withdrawals = await call.act(answers.decline, player, subject)
    await call.reply(withdrawn(call.user.name, withdrawals))


def _whose_and_what(call: Call, text: str) -> tuple[Person | None, str | None]:
    arguments = Arguments(call, text)
    found = arguments.person(), arguments.word(answers.SUBJECTS)
    arguments.word(("offer", "request"))
    arguments.finish()
    return found


async def typed_accept(call: Call, text: str) -> None:
    await _accept(call, *_whose_and_what(call, text))


async def typed_decline(call: Call, text: str) -> None:
    await _decline(call, *_whose_and_what(call, text))


async def cancel(call: Call) -> None:
    await call.reply(withdrawn(call.user.name, await call.act(answers.cancel)))


async def rematch(call: Call) -> None:
    await tap_rematch(call, None)


async def tap_level(call: InteractionCall, game_id: int, level: float) -> None:
    await _play(call, [], await call.read(challenges.same_terms, game_id, level))


async def tap_unguided(call: InteractionCall, game_id: int, level: float) -> None:
    terms = await call.read(challenges.same_terms, game_id, level)
    await _play(call, [], replace(terms, guide=False))


async def tap_accept(call: InteractionCall, challenge_id: int) -> None:
    await start(call, lambda store, request: answers.accept_challenge(store, request, challenge_id))


async def tap_decline(call: InteractionCall, challenge_id: int) -> None:
    await call.act(answers.decline_challenge, challenge_id)


async def tap_odds(call: InteractionCall, challenge_id: int) -> None:
    await start(call, lambda store, request: challenges.ask_with_odds(store, request, challenge_id))


async def tap_rematch(call: Call, game_id: int | None) -> None:
    def use_case(store: Store, request: Request) -> Game | Challenge:
        found = rematches.rematch(store, request, game_id)
        seats = found.seats if isinstance(found, Game) else found.invitations
        if any(seat.level for seat in seats):
            call.backend.computer.check_has_room()  # A refusal rolls the rematch back.
        return found

    await start(call, use_case)


async def _suggest_clocks(call: Call, typed: str) -> list[str]:
    return [clock for clock in CLOCKS if clock.startswith(typed.strip().lower())]


async def _suggest_levels(call: Call, typed: str) -> list[str]:
    """Halves at first, and tenths once a digit is typed."""
    start = typed.strip().replace(",", ".")
    levels = (str(as_level(tenths)) for tenths in range(WEAKEST, STRONGEST + 1, 1 if start else 5))
    return [level for level in levels if level.startswith(start)]


def _level(text: str) -> float:
    return as_level(in_tenths(float(text)))


def _marks(post: Post[news.ChallengePost | waiting.ClosedChallengePost]) -> list[str]:
    return [button_id(action, post.payload.id) for action in ("accept", "decline")]


_SUGGESTIONS = {"clock": _suggest_clocks}

FEATURE = Feature(
    commands=(
        Command(
            "challenge",
            challenge,
            typed=typed_challenge,
            suggestions=_SUGGESTIONS,
            user_install=True,
        ),
        Command(
            "play",
            play,
            typed=typed_play,
            suggestions={**_SUGGESTIONS, "level": _suggest_levels},
            user_install=True,
        ),
        Command("accept", accept, typed=typed_accept, anywhere=True, in_game=True),
        Command("decline", decline, typed=typed_decline, anywhere=True, in_game=True),
        Command("cancel", cancel, anywhere=True, in_game=True),
        Command("rematch", rematch, user_install=True),
    ),
    actions=(
        Action("level", tap_level, (number, _level), anywhere=False),
        Action("unguided", tap_unguided, (number, _level), anywhere=False),
        Action("accept", tap_accept, (number,)),
        Action("decline", tap_decline, (number,)),
        Action("odds", tap_odds, (number,), anywhere=False),
        Action("rematch", tap_rematch, (number,), anywhere=False),
    ),
    topics=(
        Topic(news.ChallengePost, odds.read_challenge, challenge_reply, _marks),
        Topic(
            waiting.ClosedChallengePost,
            waiting.read_closed_challenge,
            challenge_fate,
            _marks,
        ),
    ),
    due=(waiting.DUE,),
    listeners=(matches.LISTENER, results.LISTENER, *waiting.LISTENERS),
)
