from foldline import Range, Spot
from foldline.render.blocks import Facts, Heading, Paste, Table, Text
from foldline.render.html import to_html


def test_text_stays_text_in_every_block():
    name = "<script>"
    html = to_html([Heading(name), Text(name), Paste(name), Facts([(name,) * 3]), Table([name], [[name]])])
    assert name not in html
    assert html.count("&lt;script&gt;") == 8


def test_a_range_shows_as_a_grid_in_a_notebook():
    html = Range("AA,KK:0.5")._repr_html_()
    assert html.count('class="fl-cell') == 169
    assert html.count('class="fl-cell fl-held"') == 2
    assert "height:50.0%" in html


def test_a_spot_shows_in_a_notebook():
    assert "66.7%" in Spot.parse("2max 0.5/1: SB r5, BB c | Kh7h2c b5")._repr_html_()
