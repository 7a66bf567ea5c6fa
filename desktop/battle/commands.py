"""`heerbann odds` and `heerbann fight`."""

from functools import partial
from typing import Annotated

import typer

from desktop.commandline.output import AsJson, Files, answer_each
from rulesets.language import _


def odds(files: Files, as_json: AsJson = False) -> None:
    from desktop.battle.answers import odds_of

    answer_each(files, as_json, odds_of)


def fight(
    files: Files,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help=_("The same seed gives the same battles."))
    ] = None,
    as_json: AsJson = False,
) -> None:
    from desktop.battle.answers import Cup, fight_of

    answer_each(files, as_json, partial(fight_of, cup=Cup(seed)))


COMMANDS = {
    "odds": (odds, _("Work out the chances of a battle.")),
    "fight": (fight, _("Fight a battle out and print its log.")),
}
