"""Elements: scouts, mana and diceless battles, led by a game master."""

from rulesets.language import N_

CREDIT = N_("Elements: a forum game on tyrfing-rp.dk, author unknown.")
