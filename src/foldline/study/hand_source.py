from foldline.study.game.hand import FoundHand, find_hand, is_history

__all__ = ["FoundHand", "find_hand", "is_history"]
