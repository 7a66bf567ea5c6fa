"""The rules of Heerbann's games and its documents. Needs no Qt.

Armies: `open_roster` reads a `Roster`, and `check` gives its `Review`, with `legal` and `problems`.

Battles: `open_battle` reads a `Battle`, and `battle_between` makes one of two rosters. `odds` gives
its `Odds`, and `fight` rolls one `Fight`, with its `outcome` and `log`. Both count secret gear.

Documents are immutable: `roster.but(points_limit=500)` is a changed copy. What cannot be done
raises a `Refusal`, whose message names the cause. The modules below this one are internal.
"""

TYPE_CHECKING = False  # as in `typing`, which takes time to import

__all__ = [
    "Battle",
    "Fight",
    "Odds",
    "Refusal",
    "Review",
    "Roster",
    "battle_between",
    "check",
    "fight",
    "odds",
    "open_battle",
    "open_roster",
]

if TYPE_CHECKING:
    from rulesets.api import battle_between, check, fight, odds, open_battle, open_roster
    from rulesets.army.checking.review import Review
    from rulesets.army.model.roster import Roster
    from rulesets.battle.battle import Battle
    from rulesets.battle.odds import Odds
    from rulesets.battle.state import Fight
    from rulesets.problems import Refusal
else:
    # The rules load on first use, since every start of the program passes through this file.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'rulesets' has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module("rulesets.api"), name)

    def __dir__() -> list[str]:
        return __all__
