"""Conquest: a map campaign around any tabletop game."""

from rulesets.language import N_

CREDIT = N_("Conquest: Heerbann's own game.")
