from desktop.kinds import SECRETS, Kind, Option
from rulesets.language import N_

KIND = Kind(
    package="desktop.homebrew",
    order=5,
    format="heerbann-ruleset",
    suffix=".ruleset.yaml",
    title=N_("Ruleset"),
    new_title=N_("New Ruleset"),
    invitation=N_("Change any number, or bring your own game."),
    icon="ruleset",
    help_page="homebrew",
    export_options=(
        SECRETS,
        Option("paper", N_("The paper of a PDF: a4 or letter."), "PAPER"),
        Option("ink-saving", N_("A PDF in black lines on white.")),
    ),
)
