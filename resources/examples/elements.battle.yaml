format: heerbann-battle/1
name: The Burning Grove
ruleset: elements
notes: No dice are rolled. Give either side another spell, and see the battle turn.
attacker:
  name: Host of the Deep Halls
  people: dwarves
  spell: earth_wall
  squads:
  - {unit: levy, count: 8}
  - {unit: shield_bearer, count: 4}
  - {unit: ironguard, count: 5, name: Wardens of the Gate}
  - {unit: crossbowman, count: 4}
defender:
  name: Keepers of the Grove
  people: elves
  spell: tailwind
  squads:
  - {unit: spearman, count: 7}
  - {unit: archer, count: 6}
  - {unit: ranger, count: 5, name: Silent Company}
  - {unit: knight, count: 2}
