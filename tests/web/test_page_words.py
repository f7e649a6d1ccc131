import pytest
from foldline.web.page_words import in_page_words

from foldline.core.errors import FoldlineError
from foldline.web.messages import culprit

LABELS = {"from": "Start from", "sizes": "Sizes", "hero_range": "Your range"}


@pytest.mark.parametrize(
    ("advice", "on_the_page"),
    [
        ("Use --from flop to solve them too.", "Use “Start from: Flop” to solve them too."),
        ("Leave out --hero-range and --size.", "Leave out “Your range” and “Sizes”."),
        ("Name a seat, such as --seat BB.", "Name a seat, such as BB."),
        ("Such as --size 33% --size 75% --size allin.", "Such as 33%, 75%, allin."),
        ("End the line earlier, or give another --node.", "End the line earlier."),
        ("The tree is small. --tree picks another. Wait.", "The tree is small. Wait."),
        ("Leave out --sample, or type the read.", ""),
        ("Make one with foldline solve --out FILE.", "Make one with foldline solve --out FILE."),
        ("No player is called '--from'.", "No player is called '--from'."),
    ],
)
def test_advice_names_the_pages_fields(advice, on_the_page):
    assert in_page_words(advice, LABELS) == on_the_page


def test_a_mistake_goes_to_the_field_that_it_quotes_or_names():
    values = {"pot": "10", "rake": "5%", "rake_cap": "x"}
    words = {name: [name.replace("_", " ")] for name in values}
    assert culprit(FoldlineError("Too much.", text="5%"), values, words, "pot") == "rake"
    assert culprit(FoldlineError("rake cap is no number."), values, words, "pot") == "rake_cap"
    assert culprit(FoldlineError("Too much.", fix="Add --rake-cap."), values, words, "pot") == "rake_cap"
    assert culprit(FoldlineError("More than the rake."), values, words, "pot") == "pot"
