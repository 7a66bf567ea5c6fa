from desktop.kinds import RULESET_SUFFIX, SECRETS, CommandOption, Kind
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
    export_options=(
        SECRETS,
        CommandOption("paper", N_("The paper of a PDF: a4 or letter."), "PAPER"),
        CommandOption("ink-saving", N_("A PDF in black lines on white.")),
    ),
)
