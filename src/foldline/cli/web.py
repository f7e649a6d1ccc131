"""The `web` command."""

from typing import Annotated

from foldline.cli.command import Commands
from foldline.cli.options import option, switch

commands = Commands()


@commands.add("web --port 8400")
def web(
    port: Annotated[
        int | None, option("--port", "N", "The port. [default: 8377, or the next that is free]")
    ] = None,
    no_browser: Annotated[bool, switch("--no-browser", "Only print the address.")] = False,
) -> None:
    """Open the workbench in a browser. It runs on this machine alone, and offline."""
    from foldline.web.server import serve

    serve(port, browser=not no_browser)
