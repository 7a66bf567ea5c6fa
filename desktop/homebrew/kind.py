from desktop.kinds import INK_SAVING, PAPER, RULESET_SUFFIX, SECRETS, Kind
from rulesets.language import N_

KIND = Kind(
    package="desktop.homebrew",
    order=5,
    format="heerbann-ruleset",
    suffix=RULESET_SUFFIX,
    title=N_("Ruleset"),
    new_title=N_("New Ruleset"),
    invitation=N_("Change any number, or bring your own game."),
    icon="ruleset",
    help_page="homebrew",
    export_options=(SECRETS, PAPER, INK_SAVING),
)
