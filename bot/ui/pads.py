"""Playing by touch. A message holds 25 buttons, so a pad shows the cells of one plane at a time.

A pad keeps its shape whatever is tapped or played, so nothing moves under a finger, and a cell's
button names the whole cell, so it shows what it will play.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.game.notation import cell_name, move_name
from bot.game.position import Position
from bot.game.variants import Variant
from bot.service.play.games import Game
from bot.service.play.pads import GAME_PAD, Address
from bot.service.play.pads import NOTHING as NOTHING
from bot.ui.language import _, pgettext
from bot.ui.reply import Button, Reply, Rows, Tone, button, in_rows
from bot.ui.variants import PRESENTATIONS

Target = tuple[str | int, ...]
"""An action and its first arguments."""


class PadIds(NamedTuple):
    """A kind of board, and the actions of its pad's buttons."""

    kind: str
    plane: str
    cell: str


GAME_IDS = PadIds(GAME_PAD, plane="pad", cell="put")


def pad(
    position: Position,
    ids: PadIds,
    address: Address,
    layer: int = NOTHING,
    beside: Sequence[Button] = (),
) -> Rows:
    """A row with the planes and the buttons `beside` them, and under it the cells of one layer.

    A button's id is the address and its layer or cell. A layer is a plane; in 4D, one of the nine.
    `NOTHING` shows that of the last move. Beside the planes there is room for one button in Qubic
    and two in 3T; Score Four has no planes, and room for five under the pegs.
    """
    variant = position.variant
    pick_layer, pick_cell = (ids.plane, *address), (ids.cell, *address)
    if variant.gravity:
        return tuple(row for row in (*_pegs(position, pick_cell), tuple(beside)) if row)
    if layer == NOTHING:
        layer = layer_of(variant, position.moves[-1]) if position.moves else 0
    layer %= _layer_count(variant)
    *cubes, planes = _layer_rows(variant, layer, pick_layer)
    return (*cubes, (*planes, *beside), *_cells(position, layer, pick_cell))


def layer_of(variant: Variant, cell: int) -> int:
    return cell // (variant.size * variant.size)


def board_actions(game: Game) -> list[Button]:
    actions = [button(pgettext("button", "More"), "more", game.id)]
    if game.options.has_claims:
        actions.insert(0, button(pgettext("button", "Claim"), "claim", game.id, tone=Tone.GOOD))
    return actions


def board_rows(game: Game, layer: int = NOTHING, ids: PadIds = GAME_IDS) -> Rows:
    """The buttons of a running game's board."""
    actions = board_actions(game)
    if not game.state.closing:
        return game_pad(game, layer, actions, ids)
    # Translators: the player has no more lines to claim.
    done = button(pgettext("button", "Done"), "done", game.id, tone=Tone.MAIN)
    # Done takes the planes' place. The cells stay, or a second tap on the last could land on it.
    rows = [tuple(key._replace(disabled=True) for key in row) for row in game_pad(game, layer)]
    rows[game.options.variant.dimensions - 3] = (done, *actions)
    return tuple(rows)


def move_button(game: Game) -> Button:
    """Opens a private pad, from a message that is not the board."""
    # Translators: a verb: make a move.
    return button(pgettext("button", "Move"), "move", game.id, game.state.turn_id, tone=Tone.MAIN)


def private_pad(game: Game, layer: int) -> Reply:
    return Reply(how_to_tap(game.options.variant), rows=game_pad(game, layer))


def how_to_tap(variant: Variant) -> str:
    return _(PRESENTATIONS[variant.id].how_to_tap, last=variant.size)


def move_question(game: Game, cell: int) -> Reply:
    return cell_question(game.options.variant, cell, ("sure", game.id, game.state.turn_id))


def cell_question(variant: Variant, cell: int, yes: Target, no: Target = ("keep",)) -> Reply:
    """Asks whether to play a cell, for those who confirm their taps."""
    row = (play_button(variant, cell, yes), _aimed(pgettext("button", "No"), no))
    return Reply(_("Play **{cell}**?", cell=cell_name(variant, cell)), rows=(row,), aside=True)


def play_button(variant: Variant, cell: int, target: Target) -> Button:
    label = _("Play {cell}", cell=cell_name(variant, cell))
    return _aimed(label, target, cell)._replace(tone=Tone.GOOD)


def game_pad(game: Game, layer: int, beside: Sequence[Button] = (), ids: PadIds = GAME_IDS) -> Rows:
    layer = _resting_layer(game) if layer == NOTHING else layer
    return pad(game.state.position, ids, (game.id, game.state.turn_id), layer, beside)


def _resting_layer(game: Game) -> int:
    """The layer of a person's last move, so that the computer's reply does not turn the pad."""
    position = game.state.position
    for cell in reversed(position.moves):
        seat = position.owner(cell)
        if seat is not None and not game.seats[seat].level:
            return layer_of(position.variant, cell)
    return 0


def _layer_count(variant: Variant) -> int:
    return layer_of(variant, variant.geometry.cell_count)


def _aimed(label: str, target: Target, *last: int) -> Button:
    return button(label, str(target[0]), *target[1:], *last)


def _cell_button(variant: Variant, cell: int, target: Target, free: bool) -> Button:
    # A taken cell is only dimmed: a mark would widen its button, and push the others aside.
    return _aimed(move_name(variant, cell), target, cell)._replace(disabled=not free)


def _cells(position: Position, layer: int, target: Target) -> Rows:
    variant, legal = position.variant, position.legal_moves()
    area = variant.size**2
    cells = range(layer * area, (layer + 1) * area)
    return in_rows(
        [_cell_button(variant, cell, target, cell in legal) for cell in cells], variant.size
    )


def _pegs(position: Position, target: Target) -> Rows:
    variant = position.variant
    area = variant.size**2
    landings = {cell % area: cell for cell in position.legal_moves()}
    pegs = [
        _cell_button(variant, landings.get(peg, peg), target, peg in landings)
        for peg in range(area)
    ]
    return in_rows(pegs, variant.size)


def _layer_rows(variant: Variant, layer: int, target: Target) -> Rows:
    def choice(label: str, to: int, chosen: bool) -> Button:
        return _aimed(label, target, to)._replace(tone=Tone.MAIN if chosen else Tone.PLAIN)

    size = variant.size
    cube, plane = divmod(layer, size)
    planes = tuple(choice(str(to + 1), cube * size + to, to == plane) for to in range(size))
    if variant.dimensions == 3:
        return (planes,)
    # Ids must differ within a message, so a cube's button counts its layer one round further.
    again = _layer_count(variant) + plane
    cubes = tuple(
        choice(_("Cube {cube}", cube=to + 1), again + to * size, to == cube) for to in range(size)
    )
    return cubes, planes
