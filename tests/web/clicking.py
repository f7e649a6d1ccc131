"""A double click at a person's pace."""


def double_click(control, *, between):
    """The second click comes at the same place, once the first has brought `between` onto the page."""
    mouse = control.page.mouse
    control.click()
    between.wait_for()
    mouse.down(click_count=2)
    mouse.up(click_count=2)
