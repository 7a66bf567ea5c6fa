format: heerbann-roster/1
name: The Company
ruleset: midgard
squads:
  - {unit: warrior, name: Gerwin, gear: [longsword, dagger, chain_mail, large_shield], profile: {LP: 18}}
  - {unit: mercenary, name: Irmela, gear: [long_spear, short_sword, leather_armour]}
  - {unit: ranger, name: Falk, gear: [longbow, hand_axe, leather_armour], profile: {shooting: 12}}
  - {unit: wizard, name: Odila, gear: [staff, fire_lance, sleep, thunderbolt]}
  - {unit: healer, name: Brother Tam, gear: [mace, padded_armour, small_shield, heal_wounds, blessing]}
