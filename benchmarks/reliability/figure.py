"""One row of the table."""

from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    measured: str
    target: str = ""
    met: bool = True

    def __str__(self) -> str:
        return f"| {self.name} | {self.measured}{'' if self.met else ' (missed)'} | {self.target} |"
