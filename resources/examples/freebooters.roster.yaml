format: heerbann-roster/1
name: The Salt Crows
ruleset: freebooters.ruleset.yaml
points_limit: 500
squads:
  - {unit: captain, gear: [cutlass, pistol, lucky_coin]}
  - {unit: bosun, gear: [boarding_axe]}
  - {unit: deckhand, count: 10, name: Larboard Watch, gear: [musket]}
  - {unit: boarder, count: 9, name: First Over, gear: [boarding_axe]}
  - {unit: gunner, count: 2}
  - {unit: swivel_gun}
  - {unit: sea_witch}
