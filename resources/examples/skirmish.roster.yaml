format: heerbann-roster/1
name: The Company
ruleset: skirmish
squads:
  - {unit: swordsman, name: Hartmut, gear: [sword, shield, chain_mail, sweep, full_parry], profile: {KG: 75}}
  - {unit: duellist, name: Liora, gear: [rapier, parrying_dagger, leather_armour, double_strike, feint, foil]}
  - {unit: berserker, name: Ulf, gear: [great_axe, leather_armour, all_out_attack, sweep]}
  - {unit: mage, name: Senna, gear: [staff, fire_dart, flash, counterspell]}
  - {unit: priest, name: Anselm, gear: [mace, shield, leather_armour, mend, still_pain, ward]}
