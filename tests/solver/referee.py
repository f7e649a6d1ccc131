"""A slow best response with its own showdowns, payoffs, rake and prizes.

It compares every hand with every hand and deals every card. From the solver it takes only the names of the
actions at a node and how often each hand takes them.
"""

from functools import cache
from itertools import permutations

import numpy as np
from phevaluator import evaluate_cards

from foldline.core.cards import Card
from foldline.ranges import Range
from foldline.ranges.combos import COMBO_CARDS

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
PLAYED, BEST = 0, 1


@cache
def prize_equities(stacks, prizes):
    """By listing every finishing order. At most one stack is empty."""
    equities = np.zeros(len(stacks))
    for order in permutations(range(len(stacks))):
        left = [sum(stacks[seat] for seat in order[place:]) for place in range(len(order))]
        chance = np.prod([stacks[seat] / chips for seat, chips in zip(order, left, strict=True) if chips])
        for seat, prize in zip(order, prizes, strict=False):
            equities[seat] += chance * float(prize)
    return equities


class Referee:
    def __init__(self, game):
        self.game, self.spot, self.walker = game, game.spot, game.walker
        self.board = tuple(map(str, self.spot.board))
        self.combos = [np.flatnonzero(hands.without(self.spot.board).weights) for hands in self.spot.ranges]
        self.hands = [
            [{str(Card(int(card))) for card in COMBO_CARDS[combo]} for combo in own] for own in self.combos
        ]
        self.weights = [hands.weights[own] for hands, own in zip(self.spot.ranges, self.combos, strict=True)]
        self.apart = np.array([[not oop & ip for ip in self.hands[1]] for oop in self.hands[0]], float)
        self._without = {
            card: [np.array([card not in hand for hand in own]) for own in self.hands] for card in DECK
        }
        self._shares, self._action_evs, self._frequencies = {}, {}, {}
        values = self._act(self.walker.root(), self.board, self.weights, 0, 0.0, (0.0, 0.0), "")
        deals = self.weights[0] @ self.apart @ self.weights[1]
        totals = np.array([value @ own for value, own in zip(values, self.weights, strict=True)]) / deals
        self.evs = tuple(totals[:, PLAYED])
        worth = np.mean([self._ends(player, 0)[2] - self._ends(player, 0)[0] for player in range(2)])
        whole = worth if self.spot.icm else float(self.spot.pot)
        self.exploitability = (totals[:, BEST] - totals[:, PLAYED]).mean() / whole

    def action_evs(self, path):
        """The combos that can be at a node, and their EVs by action."""
        player, board, reach, paid, values = self._action_evs[path]
        deals = self._facing(player, self.apart) @ reach[1 - player]
        live = np.array([not hand & set(board) for hand in self.hands[player]]) & (deals > 0)
        return self.combos[player][live], values[:, live] / deals[live] + paid

    def frequencies(self, path, hands=None):
        """Each action's share of the deals that get to a node."""
        player, reach, actions, strategy = self._frequencies[path]
        weights = reach[player] * (self._facing(player, self.apart) @ reach[1 - player])
        if hands:
            weights = weights * (Range(hands).weights[self.combos[player]] > 0)
        return dict(zip(actions, strategy @ weights / weights.sum(), strict=True))

    def _act(self, place, board, reach, player, earlier, wagered, path):
        """Each player's chips by hand, as played and at best, summed over the other's reach."""
        actions, other = place.node.actions, 1 - player
        strategy = self.walker.strategy(place.board, place.node)[:, place.combos[self.combos[player]]]
        results = []
        for action, share in zip(actions, strategy, strict=True):
            taken, after = list(reach), list(wagered)
            taken[player] = reach[player] * share
            line = path + ("" if not path else " " if path[-4:-2] == "| " else ", ") + action
            if action == "f":
                results.append(self._pay(taken, earlier + wagered[player], float(player)))
            elif action == "c" or (action == "x" and player == 1):
                results.append(
                    self._close(self.walker.act(place, action), board, taken, earlier + max(wagered), line)
                )
            else:
                after[player] = float(action[1:] or 0)
                results.append(
                    self._act(self.walker.act(place, action), board, taken, other, earlier, after, line)
                )
        own = np.array([result[player] for result in results])
        self._action_evs[path] = player, board, reach, earlier + wagered[player], own[:, PLAYED]
        self._frequencies[path] = player, reach, actions, strategy
        best = np.where(self._locked(path, player), (strategy * own[:, BEST]).sum(0), own[:, BEST].max(0))
        values = {player: np.array([(strategy * own[:, PLAYED]).sum(0), best])}
        values[other] = sum(result[other] for result in results)
        return values[0], values[1]

    def _locked(self, path, player):
        locked = np.zeros(len(self.combos[player]), bool)
        for lock in self.spot.locks:
            if lock.node == path:
                locked |= True if lock.hands is None else lock.hands.weights[self.combos[player]] > 0
        return locked

    def _close(self, place, board, reach, paid, path):
        if len(board) == 5:
            return self._pay(reach, paid, self._showdown(board))
        totals = [0, 0]
        for card in DECK:
            if card in board:
                continue
            live = self._without[card]
            taken, dealt = [reach[0] * live[0], reach[1] * live[1]], (*board, card)
            if paid == float(self.spot.stack):
                values = self._close(None, dealt, taken, paid, path)
            else:
                following = self.walker.deal(place, Card(card))
                values = self._act(following, dealt, taken, 0, paid, (0.0, 0.0), f"{path} | {card}")
            for player in range(2):
                totals[player] += values[player] * live[player] / (52 - len(board) - 4)
        return totals

    def _ends(self, player, paid):
        """A loss, a tie and a win."""
        pot, rake, icm = float(self.spot.pot) + 2 * paid, self.spot.rake, self.spot.icm
        prize = pot - min(pot * float(rake.rate), pot if rake.cap is None else float(rake.cap))
        if not icm:
            return np.array([0, prize / 2, prize]) - paid
        oop, ip, *others = map(float, icm.stacks)
        shares = (1, 0.5, 0) if player else (0, 0.5, 1)
        after = [(oop - paid + prize * share, ip - paid + prize * (1 - share), *others) for share in shares]
        return np.array([prize_equities(stacks, icm.prizes)[player] for stacks in after])

    def _pay(self, reach, paid, oop_share):
        outcome = np.rint(2 * oop_share).astype(int)
        oop = self._ends(0, paid)[outcome] * self.apart @ reach[1]
        ip = reach[0] @ (self._ends(1, paid)[2 - outcome] * self.apart)
        return np.array([oop, oop]), np.array([ip, ip])

    def _showdown(self, board):
        if (key := frozenset(board)) not in self._shares:
            oop, ip = (
                np.array([0 if hand & key else evaluate_cards(*board, *hand) for hand in own])
                for own in self.hands
            )
            self._shares[key] = (oop[:, None] < ip) + (oop[:, None] == ip) / 2
        return self._shares[key]

    @staticmethod
    def _facing(player, by_pair):
        return by_pair.T if player else by_pair
