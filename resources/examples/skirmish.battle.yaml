format: heerbann-battle/1
name: The Outpost
ruleset: skirmish
notes: No orc may get away to warn the fortress.
cards: true
attacker:
  name: The Company
  squads:
    - {unit: swordsman, name: Hartmut, gear: [sword, shield, chain_mail, sweep, full_parry]}
    - {unit: duellist, name: Liora, gear: [rapier, parrying_dagger, leather_armour, double_strike, feint, foil]}
    - {unit: mage, name: Senna, gear: [staff, fire_dart, flash, counterspell]}
    - {unit: priest, name: Anselm, gear: [mace, shield, leather_armour, mend, still_pain, ward]}
defender:
  name: The Guard
  squads:
    - {unit: orc_chief, name: Grusk, gear: [great_axe, chain_mail, sweep, double_strike]}
    - {unit: orc, count: 4, gear: [sword, leather_armour, all_out_attack]}
    - {unit: warlock, gear: [dagger, fire_dart, flash, counterspell]}
