"""One module for each page. A module here registers itself with `frame.page` when it is imported."""
