"""A squad's own values, typed the way they are shown."""

import re
from collections.abc import Mapping

from rulesets.army.model.gear import fitting, own_profile
from rulesets.army.model.profile import StatValue, read_stat_value
from rulesets.army.model.roster import Squad
from rulesets.army.model.ruleset import Ruleset
from rulesets.language import _


def overridden(squad: Squad, ruleset: Ruleset, stat: str, text: str) -> Squad:
    """The squad with a typed value, or for no text the catalogue's. Raises `ValueError`."""
    others = {key: value for key, value in squad.profile.items() if ruleset.stat_key(key) != stat}
    if not text.strip():
        return squad.but(profile=others)
    typed = {stat: _read(text, ruleset, stat)}
    if not (fitted := fitting(typed, ruleset)):
        raise ValueError(ruleset.stats[stat].misfit(ruleset.stat_name(stat), text.strip()))
    usual = own_profile(squad.but(profile={}), ruleset).get(stat)
    return squad.but(profile=others if fitted[stat] == usual else {**others, **fitted})


def _read(text: str, ruleset: Ruleset, stat: str) -> StatValue:
    # Files hold a word's id, whichever language it was typed in.
    for key, word in ruleset.stats[stat].words.items():
        for name in word.in_all_languages():
            text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", key, text, flags=re.IGNORECASE)
    if ruleset.stats[stat].kind != "list":
        return read_stat_value(text)
    keys = _keys_of_entries(ruleset, stat)
    entries = [part.split() for part in re.split("[,;]", text) if part.strip(" –-")]
    if any(len(words) > len(keys) for words in entries):
        message = _("Separate the entries with commas. Each holds: {keys}.")
        raise ValueError(message.format(keys=" ".join(keys)))
    return read_stat_value([dict(zip(keys, words, strict=False)) for words in entries])


def _keys_of_entries(ruleset: Ruleset, stat: str) -> list[str]:
    """What the words of a list's entry stand for, in the order in which the catalogue has them."""
    values = (fitting(unit.profile, ruleset).get(stat) for unit in ruleset.units.values())
    entries = (entry for value in values if isinstance(value, tuple) for entry in value)
    keys = (key for entry in entries if isinstance(entry, Mapping) for key in entry)
    return list(dict.fromkeys(keys))
