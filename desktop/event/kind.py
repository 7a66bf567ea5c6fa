from desktop.kinds import ROSTER_PAGES, SECRETS, Kind
from rulesets.language import N_

KIND = Kind(
    package="desktop.event",
    order=7,
    format="heerbann-event",
    suffix=".event.yaml",
    title=N_("Event Lists"),
    new_title=N_("Check Lists for an Event"),
    icon="army",
    help_page="library",
    export_options=(*(each for each in ROSTER_PAGES if each.name != "columns"), SECRETS),
)
