"""Every command and button, beside few and very many stored games: how long each holds a thread.

It gives every example in the help, and taps whatever buttons come of that, and of those in turn.

It times each transaction and each turn of the event loop, and names the longest, and the kinds of
button that it did not reach. The stand-in has no forms.

The games are in one server and one month, with 3,000 players. The caller has every hundredth: a
third in the world, and a third with the computer.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from benchmarks.reliability import archive, probe, usage
from benchmarks.reliability.figure import Figure
from benchmarks.reliability.scale import CONFIG
from tests.registered import REGISTERED, TOPICS
from tests.wire.crowd import Crowd
from tests.wire.messages import COMPONENT, Interaction, Message
from tests.wire.process import BotProcess, wired
from tests.wire.world import User

LIMIT_MS, SMALL, SHOWN = 50, 1000, 5
TAPS_PER_ACTION = 2
ANSWER_SECONDS, QUIET_SECONDS = 3, 0.1
_BUTTON = 2

# These would take away what the others are measured on, so they come last, in this order.
_LAST = ("remove", "reset", "forget")
_OPEN_FORMS = ("terms", "tform", "tedit")  # The stand-in knows no forms.
_ANSWERS = ("accept", "decline", "agree", "refuse", "take", "watch")
_NEEDS_NO_GAME = ("settings", "forgetme", "block", "prefs")
# A line is the regular's, or after ">" the friend's. After "." its answer's buttons are left alone.
# After "#" it is a button: the latest of that action, or a whole id.
_GAME = (".challenge @friend first", ".>accept", ".move 1a1", ".>move 2b2")
_SCENES = (
    (".settings world on", "settings", "leaderboard world", "challenge world", "games", "cancel"),
    (*_GAME, ".#more", "#undo", ".#more", ".#resign", ".#keep", ".#more", ".#resign", "#quit"),
    (*_GAME, "draw", ".resign", "challenge @friend", ".resign", ".>resign", ".cancel"),
    (*_GAME, ".prefs confirm on", "board", ".prefs confirm off", ".resign"),
    (*_GAME, ".move 1b1", ".>move 2c2", ".move 1c1", ".>move 3c2", "move 1d1", "review", ".resign"),
    (".review", ".#mark", ".#threat", ".challenge", ".>games", ".>#take", ".resign"),
    (".challenge @friend 3t first", ".>accept", ".move 1a1", ".>move 1b2", ".move 3c3"),
    (".#aim:{game}:26:0:0", ".#score", ".#done:{game}", ".resign", "#lines:{game}:0:open"),
    (".play 1 first", ".move 1a1", "hint", "board", ".resign", ".#level:{game}:2", ".resign"),
    (".analyse 1a1 2b1 3a4", ".#analysis_panel", ".#analysis_copy", ".#analysis_panel"),
    (".#analysis_play", ".resign", ".#lesson-play:qubic", ".resign", ".#games:1"),
    (".settings timezone nowhere", ".#zone", ".puzzle spot", ".#puzzle-hint"),
    (".puzzle daily", ".#answer:2:0:0", ".#skip:2"),
    (".tournament new arena 45m 3+2", ".tournament join", ".>tournament join"),
    (
        ".#tearly:1:1",
        ".#ttable:1:1",
        ".#tpause:1",
        ".#tback:1",
        ".#there:1",
        ".#tblocked:1",
        ".#tfinish:1:1",
    ),
    (".resign", ".tournament new swiss 3 rounds 5+3", ".>tournament join", "tournament"),
)


def _action(button: dict) -> str:
    return button.get("custom_id", ":").split(":")[1]


class _Crawler:
    def __init__(self, bot: BotProcess, games: int) -> None:
        self._bot, self._discord = bot, bot.discord
        (table,) = Crowd(bot.discord, 1).tables
        bot.discord.on_post = bot.discord.on_edit = lambda message: None
        self._channel, (self._regular, self._friend) = table.channel, table.players
        guild = self._channel.guild
        rights = "manage_guild", "manage_events", "manage_messages"
        bot.discord.add_role(guild, "manager", *rights, holders=[self._regular])
        archive.fill(bot.database_path, games, guild.id, self._channel.id, self._regular.id)
        archive.add_variety(bot.database_path, guild.id, self._regular.id)
        self.taps: Counter[str] = Counter()
        self.holds: dict[str, Counter[str]] = defaultdict(Counter)
        """The longest, for each command and action."""

    async def crawl(self) -> None:
        await self._bot.start()
        await self._settle()
        await probe.read(self._bot)
        examples = [str(example)[2:-1] for topic in TOPICS.values() for example in topic.examples]
        for line in (line for scene in _SCENES for line in scene):
            await self._type(line)
        for line in sorted(examples, key=lambda line: line.startswith(_NEEDS_NO_GAME)):
            await self._type(line if "prefix" not in line else "settings prefix !")
        for action, line in zip(
            _LAST, ("settings remove @regular", "settings reset", "forgetme"), strict=True
        ):
            await self._type(line, last=action)
        assert not self._bot.errors, self._bot.log

    async def _type(self, line: str, last: str = "") -> None:
        text = line.lstrip(".>").replace("@friend", self._friend.mention)
        text = text.replace("@regular", self._regular.mention)
        user = self._friend if ">" in line[:2] else self._regular
        for stand_in in "@player", "@a", "@b":
            text = text.replace(stand_in, self._discord.add_user("other").mention)
        before = self._messages()
        if text.startswith("#"):
            await self._tap_named(text[1:], user)
        else:
            self._discord.type(self._channel, user, f"!{text}")
            await self._note(" ".join(line.lstrip(".>").split()[:2]))
        if not line.startswith("."):
            await self._tap_new(before, last)

    async def _tap_named(self, name: str, user: User) -> None:
        if ":" in name:
            ((game_id,),) = self._bot.query("SELECT max(id) FROM games")
            button = {"custom_id": f"qb:{name.format(game=game_id)}"}
            found = [(self._channel.posts[-1], button)]
        else:
            messages = sorted(self._messages(), key=lambda message: message.id)
            parts = ((message, part) for message in messages for part in message.components)
            found = [(message, part) for message, part in parts if _action(part) == name]
        if found:
            await self._tap(user, *found[-1])

    async def _tap_new(self, before: dict[Message, int], last: str) -> None:
        """Taps the buttons of what was posted or changed since."""
        changed = [key for key, edits in self._messages().items() if before.get(key) != edits]
        for message in changed:
            for button in [part for part in message.components if not part.get("disabled")]:
                action = _action(button)
                wanted = action == last if last else action not in (*_LAST, *_OPEN_FORMS)
                if (
                    wanted
                    and action
                    and self.taps[action] < TAPS_PER_ACTION
                    and not message.deleted
                ):
                    now_shown = self._messages()
                    user = self._friend if action in _ANSWERS else self._regular
                    await self._tap(user, message, button)
                    await self._tap_new(now_shown, last="")

    async def _tap(self, user: User, message: Message, button: dict) -> None:
        self.taps[action := _action(button)] += 1
        if button.get("type", _BUTTON) != _BUTTON:  # A menu of its own options, or of channels.
            values = [
                button["options"][0]["value"] if "options" in button else str(self._channel.id)
            ]
            data = {"component_type": button["type"], "custom_id": button["custom_id"]}
            self._discord._begin(
                Interaction(message.channel, user, data | {"values": values}, message, COMPONENT)
            )
        else:
            self._discord.begin_tap_by_id(user, message, button["custom_id"])
        await self._note(f"button {action}")

    def _messages(self) -> dict[Message, int]:
        channels = self._discord.channels.values()
        posts = (post for channel in channels for post in (*channel.posts, *channel.whispers))
        return {post: len(post.earlier) for post in posts if not post.loading}

    async def _note(self, name: str) -> None:
        requests = self._discord.rest.requests
        seen = len(requests)
        with suppress(TimeoutError):
            await self._discord.until(lambda: len(requests) > seen, ANSWER_SECONDS)
        await self._settle()
        self.holds[name] |= await probe.read(self._bot)

    async def _settle(self) -> None:
        """Waits until the bot makes no request, and neither it nor a worker computes."""
        pid, seen = self._bot.pid, None
        while seen != (
            seen := (
                len(self._discord.rest.requests),
                usage.cpu_seconds(pid),
                usage.children_cpu_seconds(pid),
            )
        ):
            await asyncio.sleep(QUIET_SECONDS)


async def measure(folder: Path, stored: int) -> AsyncIterator[Figure]:
    for games in sorted({SMALL, stored}):
        (home := folder / str(games)).mkdir()
        async with wired(home, CONFIG) as (_, bot):
            bot.launcher = probe.__name__
            crawler = _Crawler(bot, games)
            await crawler.crawl()
        for thread, title in ("database", "the database's thread"), ("loop", "the event loop"):
            longest = sorted(crawler.holds.items(), key=lambda item: -item[1][thread])
            over = sum(hold[thread] > LIMIT_MS for _, hold in longest)
            listed = ", ".join(
                f"`{name}` {hold[thread]:.0f} ({hold[f'{thread}_cpu']:.0f})"
                for name, hold in longest[: max(SHOWN, over)]
            )
            name = f"{games:,} games: longest holds of {title}, in ms (of CPU time)"
            yield Figure(name, listed, f"at most {LIMIT_MS}", not over)
        actions = [action.name for action in REGISTERED.actions]
        missed = [action for action in actions if not crawler.taps[action]]
        measured = f"{len(actions) - len(missed)} of {len(actions)}; not {', '.join(missed)}"
        yield Figure(f"{games:,} games: kinds of button tapped", measured)
