"""Conquest by message: the wording of its orders."""

from rulesets.campaign.messages.forces import FORCE
from rulesets.campaign.messages.part import Messages
from rulesets.campaign.messages.phrases import Phrase
from rulesets.campaign.messages.terms import PROVINCE, TEXT
from rulesets.games.conquest.orders import Hold, March, NameArmy, NameFaction
from rulesets.games.conquest.rounds import ORDERS
from rulesets.games.conquest.state import ConquestState

MESSAGES: Messages[ConquestState] = Messages(
    (
        Phrase(
            "march",
            March,
            ORDERS,
            "March {force} to {target}",
            "Ziehe {force} nach {target}",
            {"force": FORCE, "target": PROVINCE},
            also=["Move {force} to {target}", "Attack {target} with {force}"],
        ),
        Phrase("hold", Hold, ORDERS, "Hold {force}", "Halte {force}", {"force": FORCE}),
        Phrase(
            "name_army",
            NameArmy,
            ORDERS,
            "Rename {force} to {name}",
            "Benenne {force} um in {name}",
            {"force": FORCE, "name": TEXT},
        ),
        Phrase(
            "name_faction",
            NameFaction,
            ORDERS,
            "Call my faction {name}",
            "Nenne meine Fraktion {name}",
            {"name": TEXT},
        ),
    ),
    once=("name_army", "name_faction"),
)
