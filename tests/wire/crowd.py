"""Pairs who play random Qubic for ever, knowing only what the bot has posted."""

import random
import re

from bot.game.notation import cell_name
from bot.game.position import Position
from bot.game.typed.cells import parse_move
from bot.game.variants import QUBIC
from tests.wire.clock import clock

TABLES_PER_GUILD = 10
_HEADING, _MOVE = re.compile(r"\*\*Qubic\*\*, game (\d+)"), re.compile(r"played \*\*(\w+)\*\*")
_PING = re.compile("your (move|turn)", re.IGNORECASE)


class Table:
    """Two players with a channel of their own, or one and the computer."""

    def __init__(self, discord, guild, seed, terms="", level=None):
        self._discord, self._random = discord, random.Random(seed)
        self._terms, self._level = terms, level
        self.channel = discord.add_channel(guild)
        self.players = [discord.add_user(f"player {seed}{letter}") for letter in "ab"]
        self.challenged = False
        self.game_id = None
        self.position = None
        self.shown = {}
        """For each game, the moves that the bot has announced."""
        self.surprises = []
        """Posts that refuse a command, or that nobody asked for."""
        self.board = None
        self.by_touch = False
        self.asked_at = None

    @property
    def playing(self):
        return self.position is not None and self.position.turn is not None

    def next_command(self):
        first, second = self.players
        if self.playing:
            cell = self._random.choice(self.position.legal_moves())
            return self.players[self.position.turn], f"!move {cell_name(QUBIC, cell)}"
        if self._level:
            return first, f"!play {self._level} first {self._terms}"
        if self.challenged:
            return second, "!accept"
        return first, f"!challenge {second.mention} first {self._terms}"

    def act(self):
        self.asked_at = clock.now()
        if self.by_touch and self.playing:
            self._tap(self._random.choice(self.position.legal_moves()))
        else:
            self.type(*self.next_command())

    @property
    def a_cells_id(self):
        return next(id_ for label, id_ in self.board.buttons.items() if label.endswith("a1"))

    def _tap(self, cell):
        """In one tap, as if the pad showed the cell's plane."""
        custom_id = re.sub(r"\d+$", str(cell), self.a_cells_id)
        self._discord.begin_tap_by_id(self.players[self.position.turn], self.board, custom_id)

    def type(self, user, text):
        self._discord.type(self.channel, user, text)

    def type_ahead(self, count):
        """Types several moves without waiting for a board, and returns them."""
        cells = self._random.sample(self.position.legal_moves(), count)
        names = [cell_name(QUBIC, cell) for cell in cells]
        for turn, name in enumerate(names, self.position.turn):
            self.type(self.players[turn % 2], f"!move {name}")
        return names

    async def step(self):
        """Types the next command, and returns its answer."""
        self.act()
        await self._discord.until(lambda: self.asked_at is None)
        return self.channel.posts[-1]

    def boards_of(self, game_id):
        return [each for each in self.channel.posts if _game_shown(each) == game_id]

    def see(self, message):
        """Returns whether it answers the last command."""
        if game_id := _game_shown(message):
            return self._see_board(game_id, message)
        if message.earlier or _PING.search(message.text):  # Such as a challenge that was taken up.
            return False
        if "Accept" not in message.buttons:
            self.surprises.append(message.text)
        self.challenged |= "Accept" in message.buttons and not self.playing
        return True

    def _see_board(self, game_id, message):
        if opens := game_id not in self.shown:
            self.challenged, self.game_id = False, game_id
            self.position, self.shown[game_id] = Position.start(QUBIC), []
        moves = [cell for cell in _MOVE.findall(message.text) if cell not in self.shown[game_id]]
        for cell in moves:
            self.position = self.position.play(parse_move(self.position, cell))
            self.shown[game_id].append(cell)
        self.board = message
        return opens or bool(moves)


def _game_shown(message):
    found = _HEADING.search(message.text)
    return int(found[1]) if found and {"More", "Rematch"} & message.buttons.keys() else None


class Crowd:
    def __init__(self, discord, size, seed=0, terms="", level=None):
        self._discord = discord
        guilds = [discord.add_guild() for _ in range(0, size, TABLES_PER_GUILD)]
        self.tables = [
            Table(discord, guilds[n // TABLES_PER_GUILD], seed * size + n, terms, level)
            for n in range(size)
        ]
        self._idle = dict.fromkeys(self.tables)
        """In the order in which they were answered."""
        self.latencies = []
        """Seconds from each typed move until its board."""
        self._by_channel = {table.channel: table for table in self.tables}
        self._others = discord.on_post
        discord.on_post = discord.on_edit = self._see

    @property
    def unanswered(self):
        return len(self.tables) - len(self._idle)

    def act(self):
        """Whoever has been idle longest types their next command."""
        if self._idle:
            del self._idle[table := next(iter(self._idle))]
            table.act()

    async def play(self, commands, at_once=8):
        """So many commands, as fast as they are answered."""
        for _ in range(commands):
            await self._discord.until(lambda: self._idle and self.unanswered < at_once)
            self.act()
        await self.answered()

    async def open_games(self):
        """After this, both players at each table have moved, so that a time-out would count."""
        await self.play(4 * len(self.tables), at_once=1 + len(self.tables) // 50)

    async def answered(self):
        await self._discord.until(lambda: not self.unanswered)

    def play_by_touch(self, by_touch=True):
        for table in self.tables:
            table.by_touch = by_touch

    def stop_watching(self):
        self._discord.on_post = self._discord.on_edit = self._others

    def move_to(self, table, channel):
        table.channel, self._by_channel[channel] = channel, table

    def give_up_waiting(self):
        """After a restart: what the bot never heard will be typed again."""
        for table in self.tables:
            if table.asked_at is not None:
                table.asked_at = None
                self._idle[table] = None

    def discrepancies(self, bot, all_posted=True):
        """How the database and the channels differ from what the bot promises."""
        stored = {game_id: [] for (game_id,) in bot.query("SELECT id FROM games")}
        sql = "SELECT game_id, cells FROM events WHERE kind = 'move' ORDER BY game_id, seq"
        for game_id, cells in bot.query(sql):
            stored[game_id].append(cell_name(QUBIC, cells[0]))
        shown = {game: moves for table in self.tables for game, moves in table.shown.items()}
        found = [f"unexpected: {text}" for table in self.tables for text in table.surprises]
        for game_id, moves in shown.items():
            if game_id not in stored or stored[game_id][: len(moves)] != moves:
                found.append(f"game {game_id} has lost an answered move")
        if all_posted:
            found += [f"game {n} is not all posted" for n in stored if stored[n] != shown.get(n)]
            boards = {n: len(table.boards_of(n)) for table in self.tables for n in table.shown}
            found += [f"game {n} has {count} boards" for n, count in boards.items() if count != 1]
        return found + [f"not so: {claim}" for claim, sql in _CLAIMS if bot.query(sql) != [(1,)]]

    def _see(self, message):
        table = self._by_channel.get(message.channel)
        if table is None:
            self._others(message)
            return
        was_playing = table.playing
        if table.see(message) and table.asked_at:
            if was_playing:
                self.latencies.append(clock.now() - table.asked_at)
            table.asked_at, self._idle[table] = None, None


_RATED_SEATS = (
    "SELECT count(*) FROM seats WHERE rank IS NOT NULL"
    " AND game_id NOT IN (SELECT game_id FROM seats WHERE level)"
)
_CLAIMS = (
    ("the database is intact", "SELECT integrity_check = 'ok' FROM pragma_integrity_check"),
    ("no row is orphaned", "SELECT count(*) = 0 FROM pragma_foreign_key_check"),
    ("nobody lost on time", "SELECT count(*) = 0 FROM events WHERE kind = 'timeout'"),
    ("no game was aborted", "SELECT count(*) = 0 FROM games WHERE status = 'aborted'"),
    (
        "each game is rated once",
        f"SELECT total(wins + draws + losses) = ({_RATED_SEATS})"
        f" AND (SELECT count(*) FROM rating_changes) = ({_RATED_SEATS}) FROM ratings",
    ),
)
