"""Seeded test players. They know no game: they fill in whatever forms a view offers."""

import random
from collections import Counter
from functools import cache

from rulesets.atlas.generation.realms import choose_realms
from rulesets.atlas.generation.recipe import Recipe
from rulesets.atlas.generation.world import generate
from rulesets.atlas.model.map import Owner
from rulesets.campaign.campaign import give
from rulesets.campaign.founding import Founder, found
from rulesets.campaign.model.rulebook import rulebook_for
from rulesets.campaign.orders.ending import EndCampaign, SetVictory
from rulesets.campaign.views.fog import Viewer
from rulesets.games import library
from rulesets.games.realms.phases.diplomacy import Sway
from rulesets.games.realms.phases.levies import Levy
from rulesets.problems import Refusal

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


@cache
def _generated_map(game, armies, provinces, seed):
    ruleset = rulebook_for(game, armies, library).ruleset
    return generate(Recipe(provinces=provinces, seed=seed), ruleset, game)


def generated_campaign(game, armies=None, provinces=18, players=3, seed=1):
    book = rulebook_for(game, armies, library)
    map = _generated_map(game, armies, provinces, seed)
    realms = choose_realms(map, players, min(2, book.game.starting_lands), seed)
    founders = [
        Founder(Owner(id=id, name=name, colour="#336699"), lands)
        for id, (name, lands) in enumerate(zip(NAMES, realms, strict=False), 1)
    ]
    return found("Trial", book, map, founders, {"last_standing": False, "last_round": 0}, seed=seed)


class Players:
    def __init__(self, seed, overrides=0.0, eagerness=0.7):
        self.random = random.Random(seed)
        self.viewer = Viewer()
        self.overrides = overrides
        self.eagerness = eagerness
        self.given = Counter()

    def play(self, campaign, rounds):
        """Yields the campaign after each order."""
        last, idle = campaign.round + rounds, 0
        while campaign.round < last and not campaign.state.ending:
            after = self.step(campaign)
            idle = 0 if after.round > campaign.round else idle + 1
            assert idle < 2000, "the campaign is stuck"
            campaign = after
            yield campaign

    def step(self, campaign):
        view = self.viewer.view(campaign)
        for form, values in self.wishes(view, campaign.world):
            try:
                order = form.order(values)
                campaign = give(campaign, order, order.player)
            except Refusal as refusal:
                assert str(refusal)
                continue
            self.given[type(order).__name__] += 1
            return campaign
        raise AssertionError(f"nothing is possible in {view.phase.id}: {view.tasks()}")

    def wishes(self, view, world):
        chance, choice = self.random.random, self.random.choice
        if chance() < self.overrides:
            forms = view.offers.overrides(choice([None, *view.known.occupied()]))
            forms = [form for form in forms if form.makes not in (SetVictory, EndCampaign)]
            yield from self.filled([choice(forms)], view)
        for form in view.offers.questions():
            yield from self.filled([form], view)
            yield form, {}
        for battle in view.battles():
            yield from self.filled(battle.forms[::-1] if chance() < 0.3 else battle.forms, view)
            yield from ((form, {}) for form in battle.forms)
        if view.round == 1 and not self.given["Sway"]:
            yield from self.courting(view, world)
        if chance() < self.eagerness and view.known.acting != (None,):
            player = choice(view.known.acting)
            posts = [id for id, force in world.all_forces() if force.owner == player]
            posts += world.lands(player)
            for _try in range(2):
                forms = view.offers.forms(choice(posts) if posts and chance() < 0.7 else None)
                yield from self.filled(self.random.sample(forms, min(2, len(forms))), view)
        yield from ((form, {}) for form in view.offers.endings())
        for task in view.tasks():
            yield from ((form, {}) for form in view.offers.forms(task.province) if task.required)

    def courting(self, view, world):
        """Raises and sends a diplomat in realms, since chance seldom does while land is neutral."""
        for form in view.offers.forms(world.seat(1).home):
            if form.makes is Levy and not self.given["Levy"]:
                yield form, {"units": {"diplomat": 1}}
            elif form.makes is Sway:
                yield from self.filled([form], view)

    def filled(self, forms, view):
        for form in forms:
            yield form, {input.key: self.value(input, view) for input in form.inputs}

    def value(self, input, view):
        random = self.random
        match input.kind:
            case "choice" | "province":
                return random.choice([o.id for o in input.options] or list(view.map.provinces))
            case "counts":
                if random.random() < (0.7 if input.default else 0.15):
                    return input.start
                options = [option for option in input.options if option.most]
                some = random.sample(options, min(len(options), random.randint(1, 3)))
                return {option.id: random.randint(1, min(option.most, 3)) for option in some}
            case "number":
                return random.choice(
                    [input.start, random.randint(max(input.least, -2), min(3, input.most))]
                )
            case "switch":
                return input.start ^ (random.random() < 0.25)
            case "text" | "lines":
                return random.choice(["Wolves <b>{0}</b>", "Ærø"])
        return input.start


@cache
def played(game, armies=None, rounds=200, overrides=0.0):
    """The campaign after each order, from its founding on. Tests share it."""
    start = generated_campaign(game, armies)
    return [start, *Players(1, overrides).play(start, rounds)]
