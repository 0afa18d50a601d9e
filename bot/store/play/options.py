"""A game's options as they are stored. Equal options give equal text, by which the pool pairs."""

import json
from functools import lru_cache

from bot.game.clock import TimeControl
from bot.game.options import OpeningKind, Options
from bot.game.variants import VARIANTS


def encode_options(options: Options) -> str:
    return json.dumps(
        {
            "variant": options.variant.id,
            "players": options.players,
            "clock": [options.control.allowance, options.control.increment],
            "casual": options.casual,
            "auto": options.auto,
            **({"best_of": options.best_of} if options.best_of > 1 else {}),
            **({"guide": True} if options.guide else {}),
            **({"opening": options.opening} if options.opening != OpeningKind.EMPTY else {}),
            **({"guide_for_newcomer": True} if options.guide_for_newcomer else {}),
        },
        separators=(",", ":"),
    )


@lru_cache(maxsize=256)
def decode_options(text: str) -> Options:
    data = json.loads(text)
    return Options(
        variant=VARIANTS[data["variant"]],
        players=data["players"],
        control=TimeControl(*data["clock"]),
        casual=data["casual"],
        auto=data["auto"],
        best_of=data.get("best_of", 1),
        guide=data.get("guide", False),
        opening=OpeningKind(data.get("opening", OpeningKind.EMPTY)),
        guide_for_newcomer=data.get("guide_for_newcomer", False),
    )
