"""`python -m training.scorefour.book`: adds the likeliest missing positions to the opening book.

It follows the book's own moves from both seats, and weighs the opponent's by a short search.
"""

import argparse
import heapq
from collections import Counter
from math import exp

from bot.engine.meter import node_meter
from bot.engine.scorefour.board import SYMMETRIES
from bot.engine.scorefour.book import BOOK_FILE, parsed
from bot.engine.scorefour.deepening import Search
from bot.engine.scorefour.network import LOGIT, trained_weights
from bot.game.geometry import cells_of, mask_of
from bot.game.notation import cell_name
from bot.game.position import Position
from bot.game.variants import SCORE_FOUR

GLANCE_DEPTH = 6
TEMPERATURE = 0.25 * LOGIT
LEAST_FIRST_CHANCE = 0.1
"""People open on any peg, however little the search thinks of it."""


def likely_replies(position: Position) -> list[tuple[float, int]]:
    """The chance of each reply, with those that are images of each other taken together."""
    search = Search(trained_weights(), position.moves, 100_000)
    unmoved = [
        symmetry
        for symmetry in SYMMETRIES
        if all(mask_of(symmetry[c] for c in cells_of(board)) == board for board in position.boards)
    ]
    images = Counter(min(each[cell] for each in unmoved) for cell in position.legal_moves())
    values = {cell: search.value_after(cell, GLANCE_DEPTH, node_meter()) for cell in images}
    best = max(values.values())
    odds = {cell: images[cell] * exp((values[cell] - best) / TEMPERATURE) for cell in images}
    return [(each / sum(odds.values()), cell) for cell, each in odds.items()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=60, help="the size to grow to")
    parser.add_argument("--nodes", type=int, default=20_000_000, help="for each position")
    args = parser.parse_args()
    text, start = BOOK_FILE.read_text(encoding="utf-8"), Position.start(SCORE_FOUR)
    firsts = [(-max(chance, LEAST_FIRST_CHANCE), (cell,)) for chance, cell in likely_replies(start)]
    waiting = sorted([(-1.0, ()), *firsts])
    while len(text.splitlines()) < args.positions:
        rank, moves = heapq.heappop(waiting)
        position = Position.start(SCORE_FOUR, 2, moves)
        if position.boards not in parsed(text):
            search = Search(trained_weights(), moves, args.nodes)
            search.deepen(node_meter(args.nodes))
            line = " ".join(cell_name(SCORE_FOUR, cell) for cell in (*moves, search.cell))
            BOOK_FILE.write_text(text := f"{text}{line}\n", encoding="utf-8")
            print(f"{line}: {search.value} at depth {search.depth}", flush=True)
        position = position.play(min(parsed(text)[position.boards]))
        for chance, cell in likely_replies(position):
            heapq.heappush(waiting, (rank * chance, (*position.moves, cell)))


if __name__ == "__main__":
    main()
