"""Why text that looks like a hand history cannot be read as one."""

import re

# Every text format lists its seats so, in any language: `Seat 1: Ann (200)`, `Место 1: Аня (200)`.
_SEATS = re.compile(
    r"\n[ \t]{0,40}+([^\W\d]{2,12}+) \d\d?+ ?:[^\n(]{1,40}+\([^\n]{1,100}+"
    r"\n\s{0,40}+\1 \d\d?+ ?:[^\n(]{1,40}+\("
)


def other_language(text: str) -> str:
    """A reason when the text lists seats in another language than English, or else nothing."""
    if word := next((word for word in _SEATS.findall(text) if word.lower() != "seat"), None):
        return (
            f"It has hands in a language other than English: a seat is called '{word}'."
            " Set the site's hand histories to English."
        )
    return ""


def why_no_hand(text: str) -> str:
    if not text.strip():
        return "The file is empty: there is no hand in it."
    unknown = "No hand from a known site is in the file."
    if not _SEATS.search(text):
        return unknown
    if text.isupper() or text.islower():
        advice = "Its letter case has been changed: use the text as the site wrote it."
    else:
        advice = "Seats are listed, but the hand's first line is missing or is another site's."
    return other_language(text) or f"{unknown} {advice}"
