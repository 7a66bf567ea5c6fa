"""`heerbann campaign orders` and `resolve`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from desktop.campaign.kind import KIND
from desktop.command_output import RULES_BROKEN, Out, say, write_output
from rulesets.files.errors import FileError, concerning
from rulesets.language import _

if TYPE_CHECKING:
    from rulesets.campaign.campaign import Campaign

CampaignFile = Annotated[Path, typer.Argument(metavar="CAMPAIGN", hidden=True, readable=False)]
MessageFiles = Annotated[
    list[Path], typer.Argument(metavar="MESSAGE…", hidden=True, readable=False)
]


def read_campaign(path: Path) -> "Campaign":
    from desktop.campaign.files import HANDLER
    from rulesets.files.source import read_source

    with concerning(path):
        return HANDLER.load(read_source(path))


def write_campaign(out: Path, campaign: "Campaign") -> None:
    from desktop.campaign.files import HANDLER

    if out.suffix.lower() != KIND.suffix:
        raise FileError(_("The name must end in {endings}.").format(endings=KIND.suffix), out)
    write_output(out, HANDLER.dump(campaign, out))


def orders(file: CampaignFile, messages: MessageFiles, out: Out) -> None:
    from rulesets.campaign.messages.inbox import missing_text, take_in
    from rulesets.files.limits import MESSAGE_BYTES
    from rulesets.files.text import read_text

    campaign = read_campaign(file)
    campaign, receipts = take_in(campaign, [read_text(path, MESSAGE_BYTES) for path in messages])
    write_campaign(out, campaign)
    for receipt in receipts:
        say("\n  - ".join([f"{messages[receipt.source]}: {receipt.summary}", *receipt.details]))
    say(missing_text(campaign))
    if not all(receipt.is_whole for receipt in receipts):
        raise typer.Exit(RULES_BROKEN)


def resolve(file: CampaignFile, out: Out) -> None:
    from rulesets.campaign.messages.resolving import resolve_round

    resolution = resolve_round(read_campaign(file), answer_routine=True)
    write_campaign(out, resolution.campaign)
    say("\n  - ".join([resolution.summary, *resolution.skipped]))


_CAMPAIGN: dict[str, tuple[Callable[..., None], str]] = {
    "orders": (orders, _("Take in the players' messages.")),
    "resolve": (resolve, _("Carry out the round, as far as it goes without the game master.")),
}
COMMANDS = {"campaign": (_CAMPAIGN, _("Run a campaign."))}
