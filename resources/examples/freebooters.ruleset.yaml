format: heerbann-ruleset/1
id: freebooters
name: {en: Freebooters, de: Freibeuter}
text:
  en: Small crews quarrel over a harbour. A game of lists alone, with its own values and limits.
  de: Kleine Mannschaften streiten um einen Hafen. Ein reines Listenspiel mit eigenen Werten und Grenzen.

stats:
  move: {name: {en: Move, de: Bewegung}, short: {en: M, de: B}, text: {en: Inches a turn., de: Zoll je Zug.}}
  fight: {name: {en: Fight, de: Kampf}, short: {en: F, de: K}, text: {en: Dice in a brawl., de: Würfel im Handgemenge.}}
  aim: {name: {en: Aim, de: Zielen}, short: {en: A, de: Z}, text: {en: Dice for a shot., de: Würfel für einen Schuss.}}
  grit: {name: {en: Grit, de: Mumm}, short: {en: G, de: M}, text: {en: Hits until it is down., de: Treffer bis zum Ausfall.}, boxes: true}

categories:
  officer: {en: Officers, de: Offiziere}
  crew: {en: Crew, de: Mannschaft}
  specialist: {en: Specialists, de: Spezialisten}

units:
  captain:
    name: {en: Captain, de: Kapitän}
    plural: {en: Captains, de: Kapitäne}
    points: 60
    profile: {move: 5, fight: 4, aim: 3, grit: 3}
    categories: [officer]
  bosun:
    name: {en: Bosun, de: Bootsmann}
    plural: {en: Bosuns, de: Bootsleute}
    points: 32
    profile: {move: 5, fight: 3, aim: 2, grit: 2}
    categories: [officer]
  deckhand:
    name: {en: Deckhand, de: Matrose}
    plural: {en: Deckhands, de: Matrosen}
    points: 8
    profile: {move: 5, fight: 2, aim: 1, grit: 1}
    categories: [crew]
  boarder:
    name: {en: Boarder, de: Enterer}
    plural: {en: Boarders, de: Enterer}
    points: 12
    profile: {move: 6, fight: 3, aim: 1, grit: 1}
    categories: [crew]
  gunner:
    name: {en: Gunner, de: Kanonier}
    plural: {en: Gunners, de: Kanoniere}
    points: 14
    profile: {move: 4, fight: 1, aim: 3, grit: 1}
    categories: [specialist]
  swivel_gun:
    name: {en: Swivel gun, de: Drehbasse}
    plural: {en: Swivel guns, de: Drehbassen}
    points: 45
    profile: {move: 2, fight: 0, aim: 6, grit: 2}
    categories: [specialist]
  chaplain:
    name: {en: Chaplain, de: Schiffspfarrer}
    plural: {en: Chaplains, de: Schiffspfarrer}
    points: 25
    profile: {move: 4, fight: 1, aim: 1, grit: 2}
    categories: [specialist]
  sea_witch:
    name: {en: Sea witch, de: Meerhexe}
    plural: {en: Sea witches, de: Meerhexen}
    points: 40
    profile: {move: 5, fight: 1, aim: 4, grit: 2}
    categories: [specialist]

gear_groups:
  blade: {name: {en: Blades, de: Klingen}, most: 1}
  firearm: {name: {en: Firearms, de: Feuerwaffen}, most: 1}
  trinket: {name: {en: Trinkets, de: Kleinode}}

gear:
  cutlass: {name: {en: Cutlass, de: Entermesser}, group: blade, points: 2, bonus: {fight: 1}, requires: {fight: 1}}
  boarding_axe: {name: {en: Boarding axe, de: Enterbeil}, group: blade, points: 3, bonus: {fight: 2, move: -1}, requires: {fight: 3}}
  pistol: {name: {en: Pistol, de: Pistole}, group: firearm, points: 2.5, bonus: {aim: 1}, only_for: [officer, crew]}
  musket: {name: {en: Musket, de: Muskete}, group: firearm, points: 5, bonus: {aim: 2}, only_for: [crew, gunner]}
  lucky_coin: {name: {en: Lucky coin, de: Glücksmünze}, group: trinket, points: 10, bonus: {grit: 1}, only_for: [officer]}

limits:
  - {units: [captain], min_models: 1, max_models: 1}
  - {categories: [crew], min_squads: 2}
  - {categories: [crew], min_share: 1/3}
  - {categories: [specialist], max_share: 25%}
  - {units: [bosun], max_models: 1, per_models: 10, of: [crew]}
  - {units: [swivel_gun], max_models: 1, per_points: 250, requires: [gunner]}
  - {units: [sea_witch], excludes: [chaplain]}
  - {units: [sea_witch, chaplain], unique: true}
