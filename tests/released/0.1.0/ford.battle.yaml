format: heerbann-battle/1
name: The Ford
ruleset: feudal
attack: shooting
volleys: '1'
terrain: forest
notes: At dusk.
attacker:
  name: Bowmen
  pace: creep
  people: humans
  squads:
  - {unit: soldier, count: 12, gear: [short_bow]}
defender:
  name: Watch
  ruleset: guild.ruleset.yaml
  pace: run
  dismounted: 'true'
  squads:
  - {unit: ogre, count: 2, profile: {V: [3, 3]}}
seed: 7
fight:
  round: 3
  phase: melee
  attacker:
  - {models: 11}
  defender:
  - {models: 1}
  own:
    burning: false
    attacker:
      life_before: [11]
      advanced: [0]
      ridden: [0]
      pace: [0]
      melee: [1]
      melee_before: [1]
      casts: [0]
    defender:
      life_before: [3]
      advanced: [0]
      ridden: [0]
      pace: [2]
      melee: [1]
      melee_before: [1]
      casts: [0]
  throws: 9
  log:
  - {text: 'Soldiers → Ogres: shots hit on 7+: 9 of 12', dice: 8 7 10 1 5 8 7 9 8 8 4 9, side: attacker, round: 1, phase: shooting}
  - {text: 'Soldiers → Ogres: wounds on 6+: 3 of 9', dice: 2 2 2 7 4 8 6 3 3, side: attacker, round: 1, phase: shooting}
  - {text: 'Ogres: saves on 8+: 2 of 3', dice: 1 9 8, side: defender, round: 1, phase: shooting}
  - {text: 'Ogres: 2 left, wounds: 1', side: defender, round: 1, phase: shooting}
  - {text: 'Soldiers → Ogres: melee hits on 6+: 5 of 12', dice: 6 9 9 7 2 8 2 3 5 3 5 2, side: attacker, round: 2, phase: melee}
  - {text: 'Soldiers → Ogres: wounds on 6+: 2 of 5', dice: 2 3 10 8 4, side: attacker, round: 2, phase: melee}
  - {text: 'Ogres: saves on 8+: 0 of 2', dice: 5 6, side: defender, round: 2, phase: melee}
  - {text: 'Ogres → Soldiers: melee hits on 6+: 1 of 2', dice: 2 8, side: defender, round: 2, phase: melee}
  - {text: 'Ogres → Soldiers: wounds on 2+: 1 of 1', dice: '2', side: defender, round: 2, phase: melee}
  - {text: 'Soldiers: saves on 8+: 0 of 1', dice: '5', side: attacker, round: 2, phase: melee}
  - {text: 'Soldiers: 1 fallen, 11 left', side: attacker, round: 2, phase: melee}
  - {text: 'Ogres: 1 fallen, 1 left', side: defender, round: 2, phase: melee}
