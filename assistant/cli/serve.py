"""`cardtable serve`."""

import click

from assistant.cli.common import open_library
from assistant.web.display import USUAL_PORT, Display

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=USUAL_PORT,
    show_default=True,
    help="0 takes any free port.",
)
no_browser_option = click.option("--no-browser", is_flag=True, help="Do not open the display in a browser.")


@click.command()
@port_option
@click.option("--camera", metavar="INDEX|FILE|URL", help="A camera, video or stream for the server to open.")
@click.option("--lan", is_flag=True, help="Let tablets on this network join.")
@no_browser_option
def serve(port: int, camera: str | None, lan: bool, no_browser: bool) -> None:
    """Start the display and open it."""
    with Display(open_library(), port, camera) as display:
        if lan:
            display.sharing.start()
        click.echo(f"cardtable is at {display.url} (Ctrl+C stops it)")
        if display.sharing.plain:
            click.echo(f"Tablets reach it at {display.sharing.plain.url}")
        display.run(browser=not no_browser)
