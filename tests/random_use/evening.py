"""Five people who do things at random in two servers, and the lists that features join.

A feature's help examples are typed, and its buttons tapped, without its doing anything. To get
further than chance would, it adds a `@step`; to have its rows compared with the games, a `@check`.
"""

from contextlib import closing
from datetime import datetime
from random import Random
from sqlite3 import connect

from discord import Permissions
from simcord.results import to_discord_message

from bot.service.people.export import timestamp
from bot.service.play.games import load
from bot.store.store import Store
from tests.club import answer_of

STEPS, CHECKS = {}, []
LEFTWARDS = "נועה"
IN_SIGHT = 6
"""So many of the latest messages with buttons may be tapped."""
_RATED = "SELECT guild_id, user_id FROM ratings"


def step(weight):
    """The function gets the evening and one of its people."""

    def register(function):
        STEPS[function] = weight
        return function

    return register


def check(function):
    CHECKS.append(function)
    return function


def ids_of(stored):
    """Of a simulated message's buttons that can be tapped."""
    buttons = (each for row in stored.components for each in row["components"])
    return [each["custom_id"] for each in buttons if _can_be_tapped(each)]


def _can_be_tapped(component):
    """Not a menu, nor a link."""
    return "label" in component and "custom_id" in component and not component.get("disabled")


def _summary(game):
    """`players` has None for the computer and the erased."""
    spoilt = game.options.casual or any(event.kind.value == "undo" for event in game.events)
    unplayed = game.row.ending == "forfeit" or (
        game.row.ending == "agreed" and not game.state.everyone_moved
    )
    return {
        "id": game.id,
        "scope": game.row.place.guild_id,
        "variant": game.options.variant.id,
        "players": [seat.user_id for seat in game.seats],
        "ranks": game.state.outcome.ranks,
        "given": game.state.given,
        "rated": not (spoilt or unplayed or any(seat.level for seat in game.seats)),
        "ended": timestamp(game.row.ended_at),
    }


class Evening:
    def __init__(self, club, seed):
        self.club, self.chance = club, Random(seed)
        self.manager = club.join("dave", manage_guild=True, manage_messages=True)
        self.people = [*club.players, self.manager, club.join("noa", nick=f"{LEFTWARDS}\u202e")]
        self.channels = [club.channel, club.guild.create_text_channel("more-games")]
        far = club.env.create_guild("Far")
        self.far_channel = far.create_text_channel("far")
        managers = far.create_role("managers", permissions=Permissions(manage_guild=True))
        self._far = {
            each.id: far.add_member(each.user, roles=[managers] * (each is self.manager))
            for each in self.people
        }
        self.log = []
        self.uncounted = set()
        """(game, user) for each game that ended before that user was taken off the leaderboard."""
        self.kept_boards = False
        self.remembered = {}
        """For a check that compares with what it saw last."""
        self.games = []
        self._ended = {}

    def query(self, sql, *values):
        return self.database.execute(sql, values).fetchall()

    async def run(self, steps):
        with closing(connect(self.club.bot.database.path, isolation_level=None)) as self.database:
            self.store = Store(self.database)
            for _ in range(steps):
                (chosen,) = self.chance.choices(list(STEPS), STEPS.values())
                await chosen(self, self.pick(self.people))
                await self.club.env.advance_time(self.pick((1, 2, 6)))
                self.look()
                for each in CHECKS:
                    each(self)

    def look(self):
        self.games = [
            self._ended.get(row) or load(self.store, row.id)
            for row in map(self.store.games.get, self.store.games.all_ids())
        ]
        self._ended = {game.row: game for game in self.games if game.row.status != "playing"}

    @property
    def now(self):
        """By the simulator's clock, which only the bot's own tasks see as `current_time`."""
        return round(datetime.fromisoformat(self.club.env.backend.now_iso()).timestamp() * 1000)

    @property
    def running(self):
        return [game for game in self.games if game.row.status == "playing"]

    @property
    def finished(self):
        return [
            _summary(game)
            for game in self.games
            if game.row.status == "finished" and not game.set_up
        ]

    def pick(self, choices):
        return self.chance.choice(list(choices))

    def person(self, user_id):
        return next(each for each in self.people if each.id == user_id)

    def others(self, person):
        return [each for each in self.people if each is not person]

    @property
    def places(self):
        channels = (*self.channels, self.far_channel)
        threads = (thread for channel in channels for thread in channel.threads)
        direct = (each.user.dm_channel for each in self.people)
        return {each.id: each for each in (*channels, *threads, *direct)}

    def _acting(self, person, place):
        if place.guild is None:
            return person.user
        return person if place.guild.id == self.club.guild.id else self._far[person.id]

    def place_of(self, game, user_id):
        return self.places[self.store.running.channels(game.id)[user_id]]

    def somewhere(self, person):
        """Mostly where they play."""
        own = [self.places[at.channel_id] for _, at in self.store.running.of_user(person.id)]
        return self.pick([*own, *own, *self.channels])

    def messages(self, channel_id):
        """The bot's, as the simulator stores them."""
        backend = self.club.env.backend
        everybodys = backend.messages.get(channel_id, {}).values()
        return [each for each in everybodys if each.author_id == backend.bot_user.id]

    def note(self, what, person=None, place=None):
        self.log.append(f"{person.name} in {place.name or 'private'}: {what}" if person else what)

    async def type(self, person, text, place=None, bare=False):
        """Unless bare, after the bot's name, which works whatever the prefix has become."""
        place = place or self.somewhere(person)
        self.note(text, person, place)
        actor = self._acting(person, place)
        text = text if bare else f"<@{self.club.bot.user.id}> {text}"
        await (actor.send(place, text) if place.guild else actor.send_dm(text))

    async def slash(self, person, name, place=None, **options):
        place = place or self.somewhere(person)
        self.note(f"/{name} {options}", person, place)
        where = [place] if place.guild else []
        assert answer_of(await self._acting(person, place).slash(*where, name, **options))

    async def tap(self, person, place=None, actions=None):
        """Any button in sight, or one with one of these actions. Says whether there was one."""
        place = place or self.somewhere(person)
        offered = [
            (message, ids)
            for message in self.messages(place.id)
            if message.visible_to(person.id)
            and (
                ids := [
                    id_ for id_ in ids_of(message) if not actions or id_.split(":")[1] in actions
                ]
            )
        ]
        if not offered:
            return False
        message, ids = self.pick(offered[-1 if actions else -self.pick((1, IN_SIGHT)) :])
        custom_id = self.pick(ids)
        self.note(f"[{custom_id}]", person, place)
        on_leaderboard = set(self.query(_RATED))
        message = to_discord_message(self.club.env, message)
        result = await self._acting(person, place).click(message, custom_id=custom_id)
        assert result.acknowledged
        if custom_id.split(":")[1] in ("reset", "remove"):
            for scope, user_id in on_leaderboard - set(self.query(_RATED)):
                there = (game for game in self.finished if game["scope"] == scope)
                self.uncounted |= {(game["id"], user_id) for game in there}
        return True
