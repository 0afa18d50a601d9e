"""Scenes to pictures and text. Imports nothing from the bot; safe to call from any thread."""

from renderers.board import board_png, replay_gif
from renderers.card import card_png
from renderers.drawing.scripts import missing_font_packages
from renderers.labels import Labels
from renderers.naming import seat_symbol
from renderers.podium import podium_png
from renderers.scene import (
    Board,
    Card,
    CardRating,
    CardStrength,
    Finisher,
    Forecast,
    LineStyle,
    Marks,
    Player,
    Podium,
    Prospect,
    Scene,
    Sheet,
    Stroke,
    Theme,
    View,
)
from renderers.score import score_png
from renderers.sheet import sheet_png
from renderers.stacking import stacking_gif
from renderers.text import ALT_LIMIT, alt_text, board_text, card_text, podium_text

__all__ = [
    "ALT_LIMIT",
    "Board",
    "Card",
    "CardRating",
    "CardStrength",
    "Finisher",
    "Forecast",
    "Labels",
    "LineStyle",
    "Marks",
    "Player",
    "Podium",
    "Prospect",
    "Scene",
    "Sheet",
    "Stroke",
    "Theme",
    "View",
    "alt_text",
    "board_png",
    "board_text",
    "card_png",
    "card_text",
    "missing_font_packages",
    "podium_png",
    "podium_text",
    "replay_gif",
    "score_png",
    "seat_symbol",
    "sheet_png",
    "stacking_gif",
]
