"""`heerbann odds` and `heerbann fight`."""

from functools import partial
from typing import Annotated

import typer

from desktop.command_output import AsJson, Files, answer_each
from rulesets.audience import Audience
from rulesets.language import _

Secrets = Annotated[bool, typer.Option("--secrets", help=_("Count and name secret gear too."))]


def odds(files: Files, secrets: Secrets = False, as_json: AsJson = False) -> None:
    from desktop.battle.answers import odds_of

    answer_each(files, as_json, partial(odds_of, audience=Audience(secrets=secrets)))


def fight(
    files: Files,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help=_("The same seed gives the same battles."))
    ] = None,
    secrets: Annotated[bool, typer.Option("--secrets", help=_("Name secret gear too."))] = False,
    as_json: AsJson = False,
) -> None:
    from desktop.battle.answers import CommandDice, fight_of

    audience = Audience(secrets=secrets)
    answer_each(files, as_json, partial(fight_of, rolls=CommandDice(seed), audience=audience))


COMMANDS = {
    "odds": (odds, _("Work out the chances of a battle.")),
    "fight": (fight, _("Fight a battle out and print its log.")),
}
