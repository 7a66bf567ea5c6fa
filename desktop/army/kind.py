from desktop.kinds import (
    GM_NOTES,
    OPPONENT,
    POINTS,
    ROSTER_PAGES,
    ROSTER_SUFFIX,
    SECRETS,
    CommandOption,
    Kind,
)
from rulesets.language import N_

KIND = Kind(
    package="desktop.army",
    order=1,
    format="heerbann-roster",
    suffix=ROSTER_SUFFIX,
    title=N_("Army"),
    new_title=N_("New Army"),
    invitation=N_("Build a legal list, checked as you type."),
    icon="army",
    help_page="armies",
    new_shortcut="Ctrl+N",
    imports=(".txt", ".csv", ".tsv", ".code"),
    pastes=True,
    event_options=(
        CommandOption("ruleset", N_("Judge rosters by this ruleset in place of their own."), "R"),
        POINTS,
    ),
    export_options=(
        *ROSTER_PAGES,
        CommandOption("appendix", N_("Add the gear, spells and rules that the army uses.")),
        OPPONENT,
        SECRETS,
        GM_NOTES,
    ),
    import_options=(
        CommandOption("ruleset", N_("The game: a built-in id, or a ruleset file."), "R"),
    ),
)
