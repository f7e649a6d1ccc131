"""`POST /api/v1/<command>`: the commands that only compute, with the JSON of `--json`."""

from foldline.web.api.routes import add_to

__all__ = ["add_to"]
