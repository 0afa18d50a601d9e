"""Several ways in which one game could go."""

from __future__ import annotations

from typing import NamedTuple

from bot.game.records import Steps


class Variations(NamedTuple):
    """Branches of play from the empty board. They are only added or made longer, so a branch's
    number and a ply (how many steps into it) name the same position for good.
    """

    branches: tuple[Steps, ...]
    fixed: bool = False
    """The first branch is a game that was played, so a move after its end starts another."""

    def play(self, branch: int, ply: int, step: int) -> tuple[Variations, int]:
        """Adds a step, and gives the branch that holds it: a known one, if there is any."""
        path, branches = (*self.branches[branch][:ply], step), list(self.branches)
        for known in (branch, *range(len(branches))):
            if branches[known][: ply + 1] == path:
                return self, known
        if ply < len(branches[branch]) or (self.fixed and branch == 0):
            branch = len(branches)
        branches[branch : branch + 1] = [path]
        return self._replace(branches=tuple(branches)), branch

    def next_steps(self, branch: int, ply: int) -> list[int]:
        """All that have been played from this position, the oldest first."""
        path = self.branches[branch][:ply]
        onward = (steps for steps in self.branches if len(steps) > ply and steps[:ply] == path)
        return list(dict.fromkeys(steps[ply] for steps in onward))

    def shared(self, one: int, other: int) -> int:
        """For how many steps two branches run together."""
        pairs = list(zip(self.branches[one], self.branches[other], strict=False))
        return next((ply for ply, (a, b) in enumerate(pairs) if a != b), len(pairs))

    def fork(self, branch: int) -> int:
        """The ply at which a branch leaves all older ones."""
        return max((self.shared(branch, older) for older in range(branch)), default=0)
