"""A small campaign with readable names, and players who send messages."""

import random

from rulesets.atlas.model.edits import put_provinces
from rulesets.campaign.messages.choices import round_choices
from rulesets.campaign.messages.inbox import take_in
from rulesets.campaign.messages.resolving import resolve_round
from rulesets.campaign.views.fog import view_of
from tests.rulesets.campaign.table import Table

NAMES = ("Ashford", "Brill", "Road to Ruin", "Marden", "Grünau", "Marken", "Oakham", "Zell")


class Post(Table):
    """The provinces 1 to 8 of the `Table` have the `NAMES`."""

    def __init__(self, game, armies=None, names=NAMES):
        super().__init__(game, armies)
        map = self.campaign.map
        named = [map.provinces[id].but(name=name) for id, name in enumerate(names, 1)]
        self.campaign = self.campaign.but(map=put_provinces(map, named))

    def paste(self, *texts):
        self.campaign, self.receipts = take_in(self.campaign, texts)
        return self.receipts[-1]

    def send(self, name, *lines):
        return self.paste("\n".join((f"Orders of {name}, round {self.campaign.round}", *lines)))

    def orders(self, player):
        lines = self.campaign.messages[player].lines
        return [(line.phrase, dict(line.values)) for line in lines if line.phrase]

    def resolve(self, **options):
        resolution = resolve_round(self.campaign, **options)
        self.campaign = resolution.campaign
        return resolution


def tapped(choice, dice):
    """The line of a choice whose blanks are filled in at random."""
    values = {}
    for blank in choice.blanks:
        if blank.kind == "choice":
            values[blank.key] = dice.randrange(len(blank.picks))
        elif blank.kind == "counts" and not (blank.optional and dice.random() < 0.7):
            chosen = dice.choice(blank.picks)
            values[blank.key] = [int(pick is chosen) for pick in blank.picks]
        elif blank.kind == "text":
            values[blank.key] = dice.choice(["Wolves to <b>{0}</b>", 'Ærø, "so"\nthen'])
        elif blank.kind == "switch":
            values[blank.key] = dice.random() < 0.3
    return choice.line(values)


def random_message(campaign, player, seed, count=6):
    dice, offer = random.Random(seed), round_choices(view_of(campaign, player).known, campaign.tag)
    choices = [c for c in offer.choices if all(blank.kind != "code" for blank in c.blanks)]
    lines = [tapped(choice, dice) for choice in dice.sample(choices, min(count, len(choices)))]
    return "\n".join((offer.heading, *lines, offer.mark))
