from foldline.study.game.limits import read_limits

__all__ = ["read_limits"]
