"""The commands of `heerbann campaign`."""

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


def new(
    file: Annotated[Path, typer.Argument(metavar="MAP", hidden=True, readable=False)],
    out: Out,
    game: Annotated[
        str | None, typer.Option(metavar="G", help=_("The game: its id, or a ruleset file."))
    ] = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", help=_("Default: the map's realms, or three."))
    ] = None,
    rounds: Annotated[
        int | None, typer.Option(metavar="N", help=_("It ends after this round at the latest."))
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help=_("The same seed gives the same lands and dice.")),
    ] = None,
) -> None:
    from desktop.campaign.founding.from_options import founded_on
    from rulesets.campaign.views.results import conditions_text

    campaign = founded_on(file, game=game, players=players, rounds=rounds, seed=seed)
    write_campaign(out, campaign)
    names = ", ".join(campaign.players.values())
    say(f"{out}: {campaign.book.ruleset.title}: {names}. {conditions_text(campaign.state.victory)}")


def rewind(
    file: CampaignFile,
    round: Annotated[int, typer.Option(metavar="N", help=_("The round to play on from."))],
    out: Out,
) -> None:
    from desktop.campaign.ending.abandoned import abandoned_path
    from rulesets.campaign.rewinding import rewound_to

    campaign = read_campaign(file)
    with concerning(file):
        earlier = rewound_to(campaign, round)
        replaces_it = out.exists() and out.samefile(file)
    if replaces_it:
        write_campaign(kept := abandoned_path(file, campaign.round), campaign)
        say(_("The abandoned version is kept as {path}.").format(path=kept))
    write_campaign(out, earlier)
    say(_("Play goes on from round {round}.").format(round=round))


def orders(file: CampaignFile, messages: MessageFiles, out: Out) -> None:
    from rulesets.campaign.messages.files import read_message_file
    from rulesets.campaign.messages.inbox import missing_text, take_in

    campaign = read_campaign(file)
    campaign, receipts = take_in(campaign, [read_message_file(path) for path in messages])
    write_campaign(out, campaign)
    for receipt in receipts:
        say("\n  - ".join([f"{messages[receipt.source]}: {receipt.summary}", *receipt.details]))
    say(missing_text(campaign))
    if not all(receipt.is_whole for receipt in receipts):
        raise typer.Exit(RULES_BROKEN)


def resolve(file: CampaignFile, out: Out) -> None:
    from rulesets.campaign.players.playing import resolve_with_computers

    resolution = resolve_with_computers(read_campaign(file), answer_routine=True)
    write_campaign(out, resolution.campaign)
    say("\n  - ".join([resolution.summary, *resolution.skipped]))


def advise(
    file: CampaignFile,
    player: Annotated[str, typer.Option(metavar="NAME", help=_("The player to advise."))],
) -> None:
    from rulesets.campaign.players import advice
    from rulesets.campaign.views.fog import view_of

    campaign = read_campaign(file)
    with concerning(file):
        known = view_of(campaign, campaign.player_named(player)).known
        message = advice.as_message(known, advice.advise(known), campaign.tag)
    say(message.removesuffix("\n"))


def play(
    file: CampaignFile,
    out: Out,
    rounds: Annotated[
        int | None, typer.Option(metavar="N", help=_("Default: to the campaign's end."))
    ] = None,
    level: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=LEVEL", help=_("How well a seat is played: easy or hard.")),
    ] = None,
) -> None:
    from desktop.campaign.unattended import played_out

    campaign, summary = played_out(read_campaign(file), rounds, level or [])
    write_campaign(out, campaign)
    say(summary)


_CAMPAIGN: dict[str, tuple[Callable[..., None], str]] = {
    "new": (new, _("Found a campaign on a map.")),
    "rewind": (rewind, _("Take a campaign back to the start of a round.")),
    "orders": (orders, _("Take in the players' messages.")),
    "resolve": (resolve, _("Carry out the round, as far as it goes without the game master.")),
    "advise": (advise, _("Print the computer's orders for a player, as their message.")),
    "play": (play, _("Let the computer play all seats.")),
}
COMMANDS = {"campaign": (_CAMPAIGN, _("Run a campaign."))}
