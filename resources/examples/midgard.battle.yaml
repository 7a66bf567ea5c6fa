format: heerbann-battle/1
name: The Ruined Watchtower
ruleset: midgard
notes: Four adventurers come upon a war band in its camp. X marks a wall or a boulder.
field:
  - "...................."
  - "..X.........XXXX...."
  - "............X..X...."
  - "........X..........."
  - "........X......X...."
  - "............XX.X...."
  - "...................."
  - ".........X.........."
  - "...X....XX.......X.."
  - "...................."
  - "............X......."
  - "...................."
attacker:
  name: The Company
  squads:
    - {unit: warrior, name: Gerwin, gear: [longsword, dagger, chain_mail, large_shield]}
    - {unit: mercenary, name: Irmela, gear: [long_spear, short_sword, leather_armour]}
    - {unit: ranger, name: Falk, gear: [longbow, hand_axe, leather_armour]}
    - {unit: wizard, name: Odila, gear: [staff, fire_lance, sleep, thunderbolt]}
defender:
  name: War Band
  squads:
    - {unit: orc, count: 4, gear: [longsword, leather_armour, small_shield]}
    - {unit: orc_archer, gear: [shortbow, padded_armour]}
    - {unit: shaman, gear: [staff, wither, terror]}
