"""The tie-breaks against a reference that works from a cross table, round by round."""

import random
from fractions import Fraction
from itertools import permutations

import pytest

from bot.game.tournaments.scoring import Played, Score, medals, swiss_standings
from bot.game.tournaments.swiss import NOBODY, pair_round

PLAYERS, ROUNDS = range(1, 6), 3


def reference(cards):
    """Each player's points, Buchholz and Sonneborn-Berger, with a round worth 1.

    A card has an entry a round: what happened, the opponent, and the points.
    """
    score = {player: sum(points for *_, points in card) for player, card in cards.items()}

    def as_others_see(player):
        kinds = "".join("-" if kind == "away" else "x" for kind, *_ in cards[player])
        return score[player] + Fraction(len(kinds) - len(kinds.rstrip("-")), 2)

    def opposition(player, kind, opponent):
        if kind == "played":
            return as_others_see(opponent)
        caps = [Fraction(ROUNDS, 2), *([as_others_see(opponent)] if kind == "forfeit" else [])]
        return min(score[player], *caps)

    return {
        player: (
            score[player],
            sum(opposition(player, kind, other) for kind, other, _ in card),
            sum(opposition(player, kind, other) * points for kind, other, points in card),
        )
        for player, card in cards.items()
    }


def play(strongest_first, chance, trouble):
    """The stronger wins both games, but for the trouble: split rounds, pauses and no-shows."""
    results, cards, out = [], {player: [] for player in PLAYERS}, set()
    for round_ in range(1, ROUNDS + 1):
        table = [tally for tally in swiss_standings(PLAYERS, results) if tally.player not in out]
        field = {tally.player: tally.points for tally in table if chance.random() >= trouble / 2}
        met = {frozenset((game.first, game.second or NOBODY)) for game in results}
        entries = dict.fromkeys(PLAYERS, ("away", None, 0))
        pairs = pair_round(field, met, ROUNDS - round_ + 1) if len(field) > 1 else []
        if not pairs:
            return None
        for pair in pairs:
            if NOBODY in pair:
                results.append(Played(pair[0], None, Score.BYE, round_))
                entries[pair[0]] = "bye", None, 1
                continue
            a, b = sorted(pair, key=strongest_first.index)
            kind, share, scores = "played", 1, (Score.FIRST_WINS, Score.SECOND_WINS)
            if chance.random() < trouble:
                a, b = chance.sample(pair, 2)
                kind, scores = "forfeit", (Score.SECOND_FORFEITS, Score.FIRST_FORFEITS)
                out.add(b)
            elif chance.random() < trouble:
                share, scores = Fraction(3, 4), (Score.FIRST_WINS, Score.DRAW)
            results += [Played(a, b, scores[0], round_), Played(b, a, scores[1], round_)]
            entries[a], entries[b] = (kind, b, share), (kind, a, 1 - share)
        for player, entry in entries.items():
            cards[player].append(entry)
    return swiss_standings(PLAYERS, results), reference(cards)


@pytest.mark.parametrize("trouble", [0, 0.2])
def test_five_players_in_every_order_of_strength(trouble):
    chance = random.Random(trouble)
    for order in permutations(PLAYERS):
        while not (played := play(order, chance, trouble)):
            assert trouble, "a round could not be paired"
        table, expected = played
        # A round is two games and four half points.
        found = {t.player: (t.points / 4, t.buchholz / 8, t.sonneborn_berger / 16) for t in table}
        assert found == expected
        merits = [expected[tally.player] for tally in table]
        assert merits == sorted(merits, reverse=True)
        if not trouble:
            best = {player for player in PLAYERS if expected[player] >= merits[2]}
            assert set(medals(table)) == best


def test_a_bye_counts_in_a_whole_tournament(hall):
    hall.begin("swiss 3 rounds", 5)
    hall.play_out()
    _, expected = play(tuple(PLAYERS), random.Random(0), 0)
    found = {row.tally.player: row.tally.buchholz / 8 for row in hall.table.rows}
    assert found == {player: buchholz for player, (_, buchholz, _) in expected.items()}
