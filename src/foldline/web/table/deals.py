"""From the page's fields to a hand to play. It reads the store, so it runs away from the event loop."""

from collections.abc import Mapping
from dataclasses import dataclass

from foldline.core.cards import format_cards
from foldline.core.errors import AmountError, HandError, about_field, quoted
from foldline.history.database import store_path
from foldline.history.records import StoredHand
from foldline.history.store import Store
from foldline.study.game.hand import find_hand
from foldline.study.playing.practice import Practice
from foldline.table import Line
from foldline.web.form import Values

LATEST_HANDS = 50
MAX_SEED_DIGITS = 18


@dataclass(frozen=True)
class Deal:
    practice: Practice
    names: Mapping[int, str]
    seed: int | None = None


def deal(values: Values) -> Deal | None:
    """None for a replay that waits for the page to pick one of the stored hands."""
    if values["mode"] == "replay":
        return None if not values["stored"] and latest_hands() else _replay(values["stored"])
    seed = _read_seed(values["seed"])
    with about_field("stakes"):
        setup = Line.parse(f"{values['seats']}max {values['stakes']}").setup
    with about_field("hero"):
        hero = setup.seat(values["hero"]) if values["mode"] == "hero" else None
        return Deal(Practice.deal(setup, hero=hero, seed=seed), {} if hero is None else {hero: "You"}, seed)


def _read_seed(typed: str) -> int | None:
    if typed and not (typed.isdecimal() and len(typed) <= MAX_SEED_DIGITS):
        fix = f"Give a whole number of up to {MAX_SEED_DIGITS} digits, or leave it empty."
        raise AmountError(f"{quoted(typed)} is not a seed.", fix=fix, argument="seed")
    return int(typed) if typed else None


def _replay(key: str) -> Deal:
    with about_field("stored"):
        if not key:
            fix = "Import your histories on the Hands page."
            raise HandError("There is no stored hand with a hero yet.", fix=fix)
        hand = find_hand(stored=key)
        if hand.hero is None:
            raise HandError("This hand has no hero.", fix="Pick one in which you were dealt cards.")
        seat = hand.line.setup.seat
        cards = {seat(name): held for name, held in hand.cards.items()}
        names = {seat(name): player for name, player in hand.players.items()}
        return Deal(Practice.replay(hand.line, cards, seat(hand.hero), hand.result), names)


def latest_hands() -> dict[str, str]:
    """A few words on each of the latest hands with a hero, by its key."""
    if not store_path(None).exists():
        return {}
    with about_field("stored"), Store.open() as store:
        return {hand.key: _described(hand) for hand in store.hands(with_hero=True, limit=LATEST_HANDS)}


def _described(hand: StoredHand) -> str:
    held = f"{hand.hero_seat} {format_cards(hand.cards.get(hand.hero or '', ()))}".strip()
    return " · ".join(
        filter(None, (held, format_cards(hand.line.board), hand.stakes, f"{hand.site} {hand.id}"))
    )
