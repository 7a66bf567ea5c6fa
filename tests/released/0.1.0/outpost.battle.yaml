format: heerbann-battle/1
name: The Outpost
ruleset: skirmish
extra_attackers: '2'
cards: 'true'
hit_table:
- ['-10', '20', '80', '95', '101']
- ['0', '10', '75', '90', '100', '1']
attacker:
  squads:
  - {unit: fighter, name: Hartmut, profile: {KG: 70}}
defender:
  surprised: 'true'
  squads:
  - {unit: orc, gear: [sword]}
seed: 11
fight:
  round: 3
  phase: declaration
  attacker:
  - {models: 1}
  defender:
  - {models: 1}
  own:
    scene:
      figures:
      - {side: attacker, squad: 0, initiative: 3, declared: {deed: attack, targets: [1]}}
      - {side: defender, squad: 0, wounds: [{damage: 3}, {damage: 3}], initiative: 4}
      deck:
        drawn: [89]
  throws: 5
  log:
  - {text: Hartmut has initiative 3., dice: '3', side: attacker, round: 1, phase: initiative}
  - {text: Orc has initiative 4., dice: '4', side: defender, round: 1, phase: initiative}
  - {text: 'Hartmut declares: Attack → Orc.', side: attacker, round: 1, phase: declaration}
  - {text: 'Orc declares: Something else.', side: defender, round: 1, phase: declaration}
  - {text: 'Hartmut rolls 31 against Orc at KW +20: Light.', dice: '31', side: attacker, round: 1, phase: hits}
  - {text: 'Hartmut wounds Orc: 3 LP.', side: attacker, round: 1, phase: damage}
  - {text: 'Hartmut declares: Attack → Orc.', side: attacker, round: 2, phase: declaration}
  - {text: 'Orc declares: Attack → Hartmut.', side: defender, round: 2, phase: declaration}
  - {text: 'Hartmut rolls 52 against Orc at KW +20: Light.', dice: '52', side: attacker, round: 2, phase: hits}
  - {text: 'Orc draws 89 against Hartmut at KW -20: Medium.', dice: '89', side: defender, round: 2, phase: hits}
  - {text: 'Hartmut wounds Orc: 3 LP.', side: attacker, round: 2, phase: damage}
  - {text: Orc loses the action., side: defender, round: 2, phase: damage}
  - {text: 'Hartmut declares: Attack → Orc.', side: attacker, round: 3, phase: declaration}
