from typing import Any

from foldline.study.game.game import Game, Request, resolve


def spot_from_line(line: Any, **options: Any) -> Game:
    return resolve(Request(line=line, **options))
