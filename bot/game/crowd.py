"""How a crowd's ballots become a move."""

from collections import Counter
from collections.abc import Iterable

from bot.game.clock import MINUTE, SECOND

SHORTEST_VOTE, LONGEST_VOTE = 30 * SECOND, 2 * MINUTE


def tally(cells: Iterable[int]) -> list[tuple[int, int]]:
    """Each cell and its votes, the winner first. Of equals, that is the one voted for earliest."""
    return Counter(cells).most_common()


def closing_time(first_ballot_at: int, newest_voter_at: int, length: int | None) -> int:
    """When a vote closes. Without a named length, it stays open while new voters keep coming."""
    if length is not None:
        return first_ballot_at + length
    return min(newest_voter_at + SHORTEST_VOTE, first_ballot_at + LONGEST_VOTE)
