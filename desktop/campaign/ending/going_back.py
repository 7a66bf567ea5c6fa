"""Continue from Here: making the round that the timeline shows the present."""

from desktop.campaign.ending.abandoned import abandoned_name, abandoned_path
from desktop.campaign.kind import KIND
from desktop.shell.documents import filing
from desktop.shell.workspace import Workspace
from desktop.widgets import dialogs
from rulesets.campaign.campaign import Campaign
from rulesets.campaign.rewinding import rewound_to
from rulesets.campaign.storage.campaignfile import dump_campaign
from rulesets.language import _


def continue_from(workspace: Workspace[Campaign], round: int) -> None:
    """Goes back only once the present is safe in a file of its own."""
    document = workspace.document
    present, title = document.value, _("Continue from Here")
    path = document.path and abandoned_path(document.path, present.round)
    keeping = (
        _("The campaign as it is now is kept as “{name}”, beside its file.").format(name=path.name)
        if path
        else _("Next, choose a file that keeps the campaign as it is now.")
    )
    question = _("Continue from the start of round {round}?").format(round=round)
    if not dialogs.ask(workspace, question, keeping, {"continue": title}):
        return
    name, types = abandoned_name(document.title, present.round), {_(KIND.title): KIND.suffix}
    path = path or dialogs.choose_target(workspace, _("Keep the Abandoned Version"), name, types)
    is_kept = path and filing.export_to(workspace, path, lambda _progress: dump_campaign(present))
    if is_kept and document.edit(title, lambda campaign: rewound_to(campaign, round)):
        workspace.host.notify(_("Play goes on from round {round}.").format(round=round))
