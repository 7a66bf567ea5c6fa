"""D100 role-playing fights with declared actions."""

from rulesets.language import N_

CREDIT = N_("Skirmish: origin unknown.")
