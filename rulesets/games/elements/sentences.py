"""The chronicle of elements, by the kind of entry."""

from rulesets.language import N_

SENTENCES = {
    "scout_sent": N_("{player} sends a scout to {province}."),
    "scouted": N_("The scout of {player} reports from {province}, after visit {number}."),
    "met": N_("{player} and {other} meet in {province}. Talks are open."),
    "first_attitude": N_("The leader of {province} is {term} to {player}."),
    "recruited": N_("{player} recruits {units} in {province} for {stock}."),
    "mustered": N_("The recruits of {player} arrive in {province}: {units}."),
    "deserted": N_("{player} no longer leads {province}, and loses its recruits: {units}."),
    "sets_out": N_("{player} sends {units} from {province} to {target}."),
    "called_back": N_("{player} calls off the march of {units} from {province}."),
    "reordered": N_("{player} lists {units} first in {province}."),
    "arrived": N_("{player} reaches {province} from {origin} with {units}."),
    "battle_ahead": N_("{player} attacks {province}."),
    "stalemate": N_("Neither side prevails in {province}, and {player} goes back."),
    "no_spell": N_("{player} casts no spell in {province}."),
    "spell_chosen": N_("{player} readies {name} in {province}, for {stock}."),
    "spell_proposed": N_("{player} proposes a spell: {text}"),
    "spell_denied": N_("The spell of {player} cannot be done. {text}"),
    "spell_beyond": N_("The points of {player} do not suffice for the spell."),
    "spell_priced": N_("The spell of {player} would cost {stock}: {text}"),
    "spell_cast": N_("{player} casts the spell for {stock}."),
    "spell_dropped": N_("{player} lets the spell be."),
    "points_set": N_("The points of {player} are changed."),
    "talked": N_("{player} speaks to the leader of {province} (gift: {stock}). {text}"),
    "replied": N_("{name} of {province} replies, and is {term} to {player}. {text}"),
    "leader_gone": N_(
        "The envoy of {player} finds the old leader of {province} gone, and returns."
    ),
    "message": N_("{player} speaks to {other} (gift: {stock}). {text}"),
    "regards": N_("{player} is now {term} to {other}."),
    "no_event": N_("No event befalls {player}."),
    "happening": N_("An event for {player}: {name}. {text}"),
    "outcome": N_("For {player}: {text}"),
    "outcome_untold": N_("An event takes its course for {player}."),
    "timed_set": N_("An event is set for round {number}. {text}"),
    "timed_removed": N_("A timed event is called off. {text}"),
}
