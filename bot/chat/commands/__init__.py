"""Every command and button, one module for each topic."""

from bot.chat.commands import (
    boards,
    coach,
    guide,
    lobby,
    moves,
    offers,
    personal,
    puzzles,
    server,
    standings,
)

_MODULES = (lobby, moves, offers, boards, standings, coach, puzzles, guide, personal, server)

COMMANDS = tuple(command for module in _MODULES for command in module.COMMANDS)
ACTIONS = {action.name: action for module in _MODULES for action in module.ACTIONS}
