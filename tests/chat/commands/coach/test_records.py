import json

from bot.store.coach.puzzles import PuzzleRecord, Puzzles
from tests.chat.commands.coach.student import (
    ask,
    picture_of,
    rating_in,
    right_moves,
    solver,
    type_solution,
    unwritable,
)
from tests.club import text_of


async def test_a_rating_is_the_users_everywhere_but_ranked_among_members(club):
    away = club.env.create_guild()
    hall, stranger = away.create_text_channel("hall"), club.join("stranger", away)
    await type_solution(club, stranger, await ask(club, stranger, "!puzzle 3", hall), hall)
    assert "Be the first" in await club.say(club.alice, "!leaderboard puzzles")

    user = club.alice.user
    await user.send_dm("!puzzle 1")
    await user.send_dm(f"!solve {right_moves(user.dm_channel.last_message)[0]}")
    rating = rating_in(user.dm_channel.last_message)
    await user.send_dm("!leaderboard puzzles")
    assert "only in a server" in user.dm_channel.last_message.content
    await club.send(club.bob, "!puzzle 1")
    await club.send(club.bob, "!puzzle solution")

    board = await club.say(club.alice, "!top Puzzles")
    assert f"`1.` **alice** · {rating}? · 1 of 1 at the first try ← you\n`2.` **bob**" in board
    assert "stranger" not in board
    assert f"Puzzle rating: {rating}?" in picture_of(await ask(club, club.alice, "!profile"))


async def test_the_leaderboard_has_pages_and_lists_provisional_ratings_last(club):
    def fill(store):
        for number in range(1, 13):
            store.people.remember(club.guild.id, number, f"@everyone{number}")
            store.tables(Puzzles).save_solver(PuzzleRecord(number, 25 - number, 3, solved=10))
        store.tables(Puzzles).save_solver(PuzzleRecord(club.alice.id, 40, 8, solved=9))

    await club.bot.database.write(fill)
    board = await club.tap(club.alice, await ask(club, club.alice, "!leaderboard"), "Puzzles")
    assert "page 1 of 2" in text_of(board) and "…\n`13.` **alice** · 2100?" in text_of(board)
    assert "@everyone" not in text_of(board)
    assert "`11.`" in text_of(await club.tap(club.alice, board, "▶"))
    assert "Pages go from 1 to 2" in await club.say(club.alice, "!leaderboard puzzles 3")


async def test_the_leaderboard_needs_no_write(club):
    await type_solution(club, club.alice, await ask(club, club.alice, "!puzzle 1"))
    async with unwritable(club):
        assert "1 of 1" in await club.say(club.alice, "!leaderboard puzzles")


async def test_puzzles_are_in_mydata_and_are_forgotten(club):
    await type_solution(club, club.alice, await ask(club, club.alice, "!puzzle 1"))
    door = await ask(club, club.alice, "!mydata")
    data = (await club.tap(club.alice, door, "Show my data")).message.attachments[0]
    records = json.loads(await data.read())["records"]
    assert {"solvers", "puzzle_attempts", "puzzle_decks"} <= records.keys()
    await club.tap(club.alice, await ask(club, club.alice, "!forgetme"), "Yes, erase my data")
    assert await solver(club, club.alice) is None
    assert "no puzzle open" in await club.say(club.alice, "!solve 1a1")
