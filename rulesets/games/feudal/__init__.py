"""D10 miniatures battles under a ladder of feudal ranks."""

from rulesets.language import N_

CREDIT = N_("Feudal: fan rules posted on warhammer-board.de, author unknown.")
