"""D20 role-playing fights on a square grid."""

from rulesets.language import N_

CREDIT = N_(
    "Midgard: a game by Jürgen E. and Elsa Franke, after a fan's summary. "
    "Our support is unofficial."
)
