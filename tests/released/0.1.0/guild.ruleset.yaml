format: heerbann-ruleset/1
id: guild
name: {en: Guild Rules, de: Zunftregeln}
extends: feudal
text: Ogres for hire.
stats:
  fear: {name: Fear, short: F, least: 0, most: 5, boxes: true}
categories:
  monster:
    name: {en: Monsters, de: Ungeheuer}
peoples:
  humans:
    ranks:
      yeomen: {name: Yeomen, contingent: 40}
    order: [commoners, yeomen]
units:
  soldier: {points: 12.5}
  flagellant: removed
  ogre:
    name: {en: Ogre, de: Oger}
    plural: Ogres
    people: humans
    rank: yeomen
    points: 45
    profile: {WK: 2, KK: 4/3, K: 7, V: 6/5, LP: 3, D: 6, G: 2, fear: 2}
    categories: [monster]
    gear: [boulder]
gear_groups:
  thrown: {name: Thrown things, most: 1}
gear:
  boulder:
    name: Boulder
    group: thrown
    points: 4
    only_for: [monster]
    requires: {K: 6}
    bonus: {fear: 1}
    hands: 2
    effects: {range: 6, K: 8}
order:
  units: [ogre]
limits:
- {categories: [monster], max_share: 1/3}
- {units: [priest], max_models: 2, per_points: 1000}
- {units: [soldier], people: humans, min_models: 80, per_army: true, removed: true}
rules:
  paces:
    run: {foot: 10}
