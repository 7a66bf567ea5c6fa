format: heerbann-ruleset/1
id: club
name: {en: Club Rules, de: Vereinsregeln}
extends: feudal
text:
  en: Dearer soldiers, fewer knights, and dwarves from the mountain.
  de: Teurere Soldaten, weniger Ritter und Zwerge aus dem Berg.

peoples:
  dwarves:
    name: {en: Dwarves, de: Zwerge}
    branches:
      forge: {en: Forge, de: Esse}
      rune: {en: Rune, de: Rune}
    ranks:
      clansfolk: {name: {en: Clansfolk, de: Sippenvolk}, contingent: 80}
      guilds: {name: {en: Guilds, de: Gilden}, contingent: 32, branches: [forge, rune]}
      elders: {name: {en: Elders, de: Älteste}, contingent: 4}

units:
  soldier:
    points: 12
    text: {en: At least 40 must march., de: Mindestens 40 müssen marschieren.}
  knight: {points: 55}
  flagellant: removed
  miner:
    name: {en: Miner, de: Bergmann}
    plural: {en: Miners, de: Bergleute}
    text: {en: "Slow to strike, and slower to fall.", de: "Schlägt langsam zu und fällt noch langsamer."}
    people: dwarves
    rank: clansfolk
    points: 14
    profile: {WK: 3, KK: [3, 3], K: 4, V: [4, 6], LP: 1, D: 7, G: 3}
  ironguard:
    name: {en: Ironguard, de: Eisenwächter}
    plural: {en: Ironguards, de: Eisenwächter}
    text: {en: Wears what he has forged., de: "Trägt, was er geschmiedet hat."}
    people: dwarves
    rank: guilds
    branch: forge
    points: 32
    profile: {WK: 5, KK: [4, 6], K: 5, V: [6, 8], LP: 1, D: 8, G: 3}
  runecarver:
    name: {en: Runecarver, de: Runenritzer}
    plural: {en: Runecarvers, de: Runenritzer}
    text: {en: Cuts his spells into stone., de: Schlägt seine Zauber in Stein.}
    people: dwarves
    rank: guilds
    branch: rune
    points: 22
    profile: {WK: 3, KK: [3, 4], K: 4, V: [4, 7], LP: 1, D: 8, G: 7}
  thane:
    name: {en: Thane, de: Than}
    plural: {en: Thanes, de: Thane}
    text: {en: The oldest beard of the hold., de: Der älteste Bart der Binge.}
    people: dwarves
    rank: elders
    points: 105
    profile: {WK: 7, KK: [6, 7], K: 7, V: [7, 10], LP: 3, D: 10, G: 5}
    categories: [hero]

limits:
  - {units: [knight], max_share: 1/3}
  - {units: [priest], max_models: 2, per_points: 1000}
  - {people: dwarves, units: [miner], min_models: 20}
  # Small games: 40 soldiers are enough.
  - {people: humans, units: [soldier], min_models: 80, per_army: true, removed: true}
  - {people: humans, units: [soldier], min_models: 40, per_army: true}

rules:
  paces:
    run: {foot: 10, mounted: 20}
