"""How much the bot says in a new server's first month. `pytest -s` prints the counts."""

from collections import Counter

import pytest

from tests.chat.commands.coach.student import tap_solution
from tests.chat.commands.test_home import Newcomer
from tests.club import buttons_of, labels_of

DAYS, HOUR = 30, 3600


class Server:
    """It has just been welcomed, and its owner has tapped Set up."""

    def __init__(self, club, newcomer):
        self.club, self.channel = club, newcomer.channels[-1]
        (self.card,) = newcomer.posts
        self.owner = club.join("owner", newcomer.guild, manage_guild=True)
        self.members = [club.join(f"member{number}", newcomer.guild) for number in range(3)]

    def latest(self, label):
        return [post for post in self.club.posts(self.channel) if label in labels_of(post)][-1]

    async def solve_daily(self):
        for member in self.members:
            puzzle = await self.club.tap(member, self.latest("Easy"), "Easy")
            solved = await tap_solution(self.club, member, puzzle)
            await self.club.env.advance_time(HOUR)
        await self.club.tap(member, solved, "Share")

    async def play_as_crowd(self):
        """Everybody votes for the first free cell, until the game is over."""
        club = self.club
        await club.tap(self.owner, self.card, "Play as a crowd")
        while "Vote" in labels_of(board := club.posts(self.channel)[-1]):
            for member in self.members:
                pad = await club.tap(member, board, "Vote")
                for plane in "1234":
                    if free := [key for key in buttons_of(pad)[4:] if not key.disabled]:
                        break
                    pad = await club.tap(member, pad, plane)
                await club.tap(member, pad, free[0].label)
            await club.env.advance_time(36)

    def said(self):
        """Public messages that stand, those that answered no tap, and edits."""
        path = f"/channels/{self.channel.id}/messages"
        sent = Counter(asked.method for asked in self.club.env.http_requests if path in asked.path)
        standing = len(self.club.posts(self.channel))
        counts = {"standing": standing, "unasked": sent["POST"], "edits": sent["PATCH"]}
        print(counts)
        return counts


@pytest.fixture
async def server(club):
    newcomer = Newcomer(club)
    await newcomer.unknown_at_a_start()
    server = Server(club, newcomer)
    question = await club.tap(server.owner, server.card, "Set up")
    zone = f"qb:setup-in:{server.channel.id}:America/New_York"
    await server.owner.click(question, custom_id=zone)
    return server


async def test_a_dead_month_has_the_welcome_and_three_puzzles(club, server):
    for _ in range(DAYS):
        await club.env.advance_time(24 * HOUR)
    assert server.said() == {"standing": 4, "unasked": 4, "edits": 0}


async def test_a_lively_month_has_one_unasked_message_a_day(club, server):
    """Each day three solve the easy puzzle and one shares it. Each week they play as a crowd."""
    for day in range(DAYS):
        await club.env.advance_time(21 * HOUR if day else 0)
        await server.solve_daily()
        if day % 7 == 6:
            await server.play_as_crowd()
    said = server.said()
    assert said["standing"] == 1 + DAYS + DAYS + DAYS // 7
    assert said["unasked"] == 1 + DAYS
    assert "Server streak: 30 days" in server.latest("Easy").content
