format: heerbann-battle/1
name: The Tower
ruleset: midgard
field: ['......', ..X..., '......']
attacker:
  own_dice: true
  squads:
  - {unit: fighter, name: Gerwin, profile: {attack: 14, damage: 1W6+3, armour: 3}}
defender:
  squads:
  - {unit: orc, gear: [longsword]}
seed: 11
fight:
  round: 3
  phase: initiative
  attacker:
  - {models: 1}
  defender:
  - {models: 1}
  own:
    scene:
      figures:
      - {side: attacker, squad: 0, LP: 11, AP: 10, square: [1, 1], assailant: 1}
      - {side: defender, squad: 0, LP: 2, AP: 2, square: [2, 2], assailant: 0}
      initiative: defender
  throws: 18
  log:
  - {text: Orc wins the initiative (19 against 18)., dice: 13 14, side: defender, round: 1, phase: initiative}
  - {text: 'Orc decides who moves first: Defender.', side: defender, round: 1, phase: initiative}
  - {text: Orc moves 2 squares., side: defender, round: 1, phase: movement}
  - {text: 'Gerwin hits Orc heavily (Own weapon, 25 against 23): 6 LP, 6 AP.', dice: 11 12 3, side: attacker, round: 1, phase: actions}
  - {text: 'Orc misses Gerwin (Longsword, 10).', dice: '2', side: defender, round: 1, phase: actions}
  - {text: 'The initiative is tied at 15, and is rolled again.', dice: 10 10, side: attacker, round: 2, phase: initiative}
  - {text: Gerwin wins the initiative (19 against 12)., dice: 14 7, side: attacker, round: 2, phase: initiative}
  - {text: 'Gerwin decides who moves first: Attacker.', side: attacker, round: 2, phase: initiative}
  - {text: 'Gerwin hits Orc heavily (Own weapon, 26 against 24): 5 LP, 5 AP.', dice: 12 13 2, side: attacker, round: 2, phase: actions}
  - {text: 'Orc hits Gerwin heavily (Longsword, 21 against 17): 3 LP, 6 AP.', dice: 13 5 4, side: defender, round: 2, phase: actions}
  - {text: Orc wins the initiative (24 against 12)., dice: 7 19, side: defender, round: 3, phase: initiative}
