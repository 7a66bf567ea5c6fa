"""Realms: province strategy with treaties, in seven shared phases."""

from rulesets.language import N_

CREDIT = N_("Realms: “Regeln (HR)”, from the wiki of Tirakans Reiche.")
