format: heerbann-ruleset/1
id: feudal
game: feudal
name: {en: Feudal, de: Feudal}
text:
  en: D10 miniatures battles under a ladder of feudal ranks.
  de: Miniaturenschlachten mit dem W10 und einer Leiter feudaler Stände.

stats:
  WK:
    name: {en: Weapon art, de: Waffenkunst}
    text:
      en: "Hits with ranged weapons, and decides which weapons and shields a model may use."
      de: "Entscheidet über Treffer mit Schusswaffen und darüber, welche Waffen und Schilde ein Modell führen darf."
    least: 1
    most: 10
  KK:
    name: {en: Martial skill, de: Kriegerisches Können}
    text:
      en: "Hits and avoids hits, attacking / defending. Its average decides on formations."
      de: "Zum Treffen und Ausweichen, im Angriff / in der Verteidigung. Der Durchschnitt entscheidet über Formationen."
    kind: pair
    least: 1
    most: 10
  K:
    name: {en: Strength, de: Kraft}
    text:
      en: "Wounds, and decides which armour a model may wear."
      de: "Entscheidet über Wunden und darüber, welche Rüstung ein Modell tragen darf."
    least: 1
    most: 10
  V:
    name: {en: Protection, de: Verteidigung}
    text:
      en: "Resists wounds, attacking / defending."
      de: "Wehrt Wunden ab, im Angriff / in der Verteidigung."
    kind: pair
    least: 1
    most: 20
  LP:
    name: {en: Life points, de: Lebenspunkte}
    text:
      en: The wounds that it takes to kill one model.
      de: So viele Wunden töten ein Modell.
    boxes: true
    least: 1
  D:
    name: {en: Urge to fight, de: Drang}
    text:
      en: "Morale: a D10 at or below it passes an urge test."
      de: "Moral: Ein W10 bis zu diesem Wert besteht den Drangtest."
    least: 1
    most: 10
  G:
    name: {en: Faith, de: Glauben}
    text:
      en: "Casts and resists spells, and decides on spells and magic items."
      de: "Zum Wirken und Abwehren von Zaubern. Bestimmt, welche Zauber und magischen Gegenstände erlaubt sind."
    least: 1
    most: 10

categories:
  hero: {en: Heroes, de: Helden}
  mounted: {en: Riders, de: Berittene}
  noble: {en: Nobles, de: Adlige}
  cleric: {en: Clerics, de: Kleriker}
  feudal_artillery: {en: Artillery, de: Geschütze}
  feudal_vehicle: {en: Vehicles, de: Fahrzeuge}

ladder:
  steps:
    - {below: 50%, allows: 25%}
    - {below: 75%, allows: 50%}
    - {below: 100%, allows: 100%}
  other_branch: 10%

rulings:
  other_branch_of: contingent  # or: allowance
  rounding: down               # or: up

peoples:
  humans:
    name: {en: Humans, de: Menschen}
    branches:
      nobility: {en: Nobility, de: Adel}
      clergy: {en: Clergy, de: Klerus}
    ranks:
      commoners: {name: {en: Commoners, de: Gemeine}, contingent: 160}
      burghers: {name: {en: Burghers, de: Bürgerstand}, contingent: 80, branches: [nobility, clergy]}
      low: {name: {en: Low rank, de: Niederer Stand}, contingent: 60, branches: [nobility, clergy]}
      middle: {name: {en: Middle rank, de: Mittlerer Stand}, contingent: 40, branches: [nobility, clergy]}
      high: {name: {en: High rank, de: Hoher Stand}, contingent: 20, branches: [nobility, clergy]}
      spiritual: {name: {en: Religious leader, de: Religionsführer}, contingent: 1, times: league}
      ruler: {name: {en: Ruler, de: Herrscher}, contingent: 1, times: council, outside: true}
  high_elves:
    name: {en: High elves, de: Hochelfen}
    house: true
    branches:
      blade: {en: Blade, de: Klinge}
      star: {en: Star, de: Stern}
    ranks:
      kindred: {name: {en: Kindred, de: Sippen}, contingent: 100, house: true}
      wardens: {name: {en: Wardens, de: Hüter}, contingent: 40, branches: [blade, star], house: true}
      highborn: {name: {en: Highborn, de: Hochgeborene}, contingent: 12, branches: [blade, star], house: true}

limits:
  - {people: humans, units: [emperor], min_models: 1}
  - {people: humans, units: [soldier], min_models: 80, per_army: true}
  - {people: high_elves, units: [elf_warrior], min_models: 30, per_army: true}

mix:
  foot: {name: {en: Foot, de: Fußvolk}, share: 45%}
  shooting: {name: {en: Shooting, de: Schützen}, share: 20%, of: [archer, marksman, elf_archer, elf_scout]}
  riders: {name: {en: Riders, de: Reiterei}, share: 20%, of: [mounted]}
  clergy: {name: {en: Clergy, de: Klerus}, share: 15%, of: [cleric, worshipper]}

# Ids that begin with `feudal_` stay clear of the `catapult` or `banner` of a home-brew ruleset.
units:
  soldier:
    name: {en: Soldier, de: Soldat}
    plural: {en: Soldiers, de: Soldaten}
    text:
      en: "The backbone of every army: at least 80 must march."
      de: "Das Rückgrat jeder Armee: Mindestens 80 müssen marschieren."
    people: humans
    rank: commoners
    points: 10
    usual_size: 20
    usual_gear: [spear, leather_cuirass]
    profile: {WK: 2, KK: [3, 3], K: 3, V: [3, 5], LP: 1, D: 5, G: 5}
  peasant:
    name: {en: Peasant, de: Bauer}
    plural: {en: Peasants, de: Bauern}
    text:
      en: Cheap numbers that help to open the next rank.
      de: "Billige Masse, die hilft, den nächsten Stand zu öffnen."
    people: humans
    rank: commoners
    points: 6
    usual_size: 20
    usual_gear: [club]
    profile: {WK: 1, KK: [2, 2], K: 3, V: [2, 3], LP: 1, D: 3, G: 5}
    house: true
  worshipper:
    name: {en: Worshipper, de: Betender}
    plural: {en: Worshippers, de: Betende}
    text:
      en: Poor fighters who seldom flee and can learn a simple prayer.
      de: "Schwache Kämpfer, die selten fliehen und ein einfaches Gebet lernen können."
    people: humans
    rank: commoners
    points: 6
    usual_size: 10
    usual_gear: [club, prayer_of_courage]
    profile: {WK: 1, KK: [2, 2], K: 2, V: [2, 3], LP: 1, D: 7, G: 6}
    house: true
  craftsman:
    name: {en: Craftsman, de: Handwerker}
    plural: {en: Craftsmen, de: Handwerker}
    text:
      en: "Strong arms, and skilled enough for a weapon and a shield."
      de: Starke Arme und geschickt genug für Waffe und Schild.
    people: humans
    rank: commoners
    points: 10
    usual_size: 10
    usual_gear: [axe, shield]
    profile: {WK: 3, KK: [2, 3], K: 4, V: [3, 4], LP: 1, D: 4, G: 5}
    house: true
  archer:
    name: {en: Archer, de: Bogenschütze}
    plural: {en: Archers, de: Bogenschützen}
    text:
      en: A good shot who should stay out of the melee.
      de: "Ein guter Schütze, der den Nahkampf meiden sollte."
    people: humans
    rank: commoners
    points: 7
    usual_size: 10
    profile: {WK: 4, KK: [2, 2], K: 3, V: [2, 3], LP: 1, D: 4, G: 5}
    gear: [short_bow]
    house: true
  burgher:
    name: {en: Burgher, de: Großbürger}
    plural: {en: Burghers, de: Großbürger}
    text:
      en: A rich townsman who can afford better arms.
      de: "Ein reicher Städter, der sich bessere Waffen leisten kann."
    people: humans
    rank: burghers
    branch: nobility
    points: 13
    usual_size: 10
    usual_gear: [sword, helmet]
    profile: {WK: 4, KK: [4, 4], K: 3, V: [4, 6], LP: 1, D: 5, G: 5}
    house: true
  guild_guard:
    name: {en: Guild guard, de: Zunftwächter}
    plural: {en: Guild guards, de: Zunftwächter}
    text:
      en: "Drilled to hold a gate, and at his best when attacked."
      de: "Auf das Halten von Toren gedrillt und am stärksten, wenn er angegriffen wird."
    people: humans
    rank: burghers
    branch: nobility
    points: 22
    usual_size: 10
    usual_gear: [halberd]
    profile: {WK: 4, KK: [3, 5], K: 4, V: [4, 7], LP: 1, D: 6, G: 4}
    house: true
  marksman:
    name: {en: Marksman, de: Scharfschütze}
    plural: {en: Marksmen, de: Scharfschützen}
    text:
      en: A master of crossbow and handgun.
      de: Ein Meister an Armbrust und Büchse.
    people: humans
    rank: burghers
    branch: nobility
    points: 10
    usual_size: 10
    profile: {WK: 6, KK: [3, 3], K: 3, V: [3, 4], LP: 1, D: 5, G: 4}
    gear: [crossbow]
    house: true
  feudal_ballista:
    name: {en: Ballista, de: Balliste}
    plural: {en: Ballistas, de: Ballisten}
    text:
      en: "Shoots twice, 36 far with K 8, unless it has moved."
      de: "Schießt zweimal, 36 weit mit K 8, wenn sie sich nicht bewegt hat."
    people: humans
    rank: burghers
    branch: nobility
    points: 60
    usual_size: 1
    profile: {WK: 7, KK: [2, 2], K: 1, V: [4, 6], LP: 3, D: 5, G: 4}
    categories: [feudal_artillery]
    budgets: {ranged: 0, shield: 0}
    effects: {range: 36, K: 8, shots: 2, steady: true, speed: 3}
    house: true
  feudal_catapult:
    name: {en: Catapult, de: Katapult}
    plural: {en: Catapults, de: Katapulte}
    text:
      en: "Hurls burning pitch 12 to 48 far, as six shots with K 5, unless it has moved."
      de: "Schleudert brennendes Pech 12 bis 48 weit, als sechs Schüsse mit K 5, wenn es sich nicht bewegt hat."
    people: humans
    rank: burghers
    branch: nobility
    points: 90
    usual_size: 1
    profile: {WK: 5, KK: [2, 2], K: 1, V: [4, 6], LP: 3, D: 5, G: 4}
    categories: [feudal_artillery]
    budgets: {ranged: 0, shield: 0}
    effects: {range: 48, least_range: 12, K: 5, shots: 6, flame: true, steady: true, speed: 2}
    house: true
  feudal_war_wagon:
    name: {en: War wagon, de: Kriegswagen}
    plural: {en: War wagons, de: Kriegswagen}
    text:
      en: "Carries 20 models on foot, and moves 5, 10 or 20."
      de: "Befördert 20 Modelle zu Fuß und zieht 5, 10 oder 20 weit."
    people: humans
    rank: burghers
    branch: nobility
    points: 45
    usual_size: 1
    profile: {WK: 2, KK: [2, 2], K: 1, V: [7, 8], LP: 4, D: 6, G: 4}
    categories: [feudal_vehicle]
    effects: {carries: 20, speed: 10}
    house: true
  mendicant:
    name: {en: Mendicant, de: Bettelprediger}
    plural: {en: Mendicants, de: Bettelprediger}
    text:
      en: A wandering preacher who knows the first prayers.
      de: "Ein Wanderprediger, der die ersten Gebete kennt."
    people: humans
    rank: burghers
    branch: clergy
    points: 10
    usual_size: 10
    usual_gear: [club, prayer_of_courage]
    profile: {WK: 2, KK: [3, 3], K: 3, V: [3, 4], LP: 1, D: 7, G: 6}
    categories: [cleric]
    house: true
  flagellant:
    name: {en: Flagellant, de: Geißler}
    plural: {en: Flagellants, de: Geißler}
    text:
      en: "Strikes hard, never wavers and wears no protection."
      de: "Schlägt hart zu, wankt nie und trägt keinen Schutz."
    people: humans
    rank: burghers
    branch: clergy
    points: 10
    usual_size: 10
    usual_gear: [axe]
    profile: {WK: 3, KK: [5, 2], K: 5, V: [2, 2], LP: 1, D: 9, G: 6}
    categories: [cleric]
    house: true
  knight:
    name: {en: Knight, de: Ritter}
    plural: {en: Knights, de: Ritter}
    text:
      en: "The armoured heart of the host, on foot or on horseback."
      de: "Das gepanzerte Herz des Heeres, zu Fuß oder zu Pferd."
    people: humans
    rank: low
    branch: nobility
    points: 60
    usual_size: 5
    usual_gear: [lance, warhorse]
    profile: {WK: 6, KK: [6, 6], K: 5, V: [6, 8], LP: 2, D: 7, G: 5}
    categories: [noble]
    house: [profile]
  squire:
    name: {en: Squire, de: Knappe}
    plural: {en: Squires, de: Knappen}
    text:
      en: "A knight in training, at less than half the price."
      de: Ein angehender Ritter für weniger als den halben Preis.
    people: humans
    rank: low
    branch: nobility
    points: 20
    usual_size: 5
    usual_gear: [sword, horse]
    profile: {WK: 5, KK: [5, 5], K: 4, V: [5, 6], LP: 1, D: 6, G: 5}
    categories: [noble]
    house: true
  priest:
    name: {en: Priest, de: Priester}
    plural: {en: Priests, de: Priester}
    text:
      en: Heals the wounded and casts the lesser spells.
      de: Heilt Verwundete und wirkt die kleineren Zauber.
    people: humans
    rank: low
    branch: clergy
    points: 24
    usual_size: 1
    usual_gear: [healing]
    profile: {WK: 3, KK: [4, 5], K: 3, V: [4, 6], LP: 2, D: 7, G: 7}
    categories: [cleric]
    house: true
  templar:
    name: {en: Templar, de: Ordensritter}
    plural: {en: Templars, de: Ordensritter}
    text:
      en: A warrior monk whose faith keeps him in the line.
      de: "Ein Kriegermönch, den sein Glaube in der Reihe hält."
    people: humans
    rank: low
    branch: clergy
    points: 55
    usual_size: 5
    usual_gear: [mace, mail_shirt]
    profile: {WK: 5, KK: [6, 6], K: 5, V: [5, 8], LP: 2, D: 9, G: 6}
    categories: [cleric]
    house: true
  baron:
    name: {en: Baron, de: Baron}
    plural: {en: Barons, de: Barone}
    text:
      en: A seasoned lord who can wield almost any weapon.
      de: "Ein erfahrener Herr, der fast jede Waffe führen kann."
    people: humans
    rank: middle
    branch: nobility
    points: 135
    usual_size: 1
    usual_gear: [lance, warhorse]
    profile: {WK: 7, KK: [7, 7], K: 6, V: [6, 9], LP: 2, D: 8, G: 6}
    categories: [noble, hero]
    house: true
  count:
    name: {en: Count, de: Graf}
    plural: {en: Counts, de: Grafen}
    text:
      en: A steady commander who is hard to bring down.
      de: "Ein standhafter Anführer, der schwer zu fällen ist."
    people: humans
    rank: middle
    branch: nobility
    points: 115
    usual_size: 1
    usual_gear: [sword, mail_shirt]
    profile: {WK: 6, KK: [6, 8], K: 5, V: [6, 9], LP: 3, D: 9, G: 6}
    categories: [noble, hero]
    house: true
  abbot:
    name: {en: Abbot, de: Abt}
    plural: {en: Abbots, de: Äbte}
    text:
      en: Leads a monastery and commands holy fire.
      de: Führt ein Kloster und gebietet über heiliges Feuer.
    people: humans
    rank: middle
    branch: clergy
    points: 45
    usual_size: 1
    usual_gear: [holy_fire]
    profile: {WK: 3, KK: [5, 6], K: 4, V: [5, 7], LP: 2, D: 8, G: 8}
    categories: [cleric, hero]
    house: true
  bishop:
    name: {en: Bishop, de: Bischof}
    plural: {en: Bishops, de: Bischöfe}
    text:
      en: As ready with the mace as with the blessing.
      de: Mit dem Streitkolben so schnell bei der Hand wie mit dem Segen.
    people: humans
    rank: middle
    branch: clergy
    points: 64
    usual_size: 1
    usual_gear: [mace, smite]
    profile: {WK: 5, KK: [6, 6], K: 5, V: [6, 8], LP: 2, D: 9, G: 8}
    categories: [cleric, hero]
    house: true
  duke:
    name: {en: Duke, de: Herzog}
    plural: {en: Dukes, de: Herzöge}
    text:
      en: "A great lord, worth a squad on his own."
      de: "Ein großer Herr, der allein einen Trupp aufwiegt."
    people: humans
    rank: high
    branch: nobility
    points: 210
    usual_size: 1
    usual_gear: [lance, barded_horse]
    profile: {WK: 8, KK: [8, 8], K: 7, V: [6, 10], LP: 3, D: 9, G: 7}
    categories: [noble, hero]
    house: true
  marshal:
    name: {en: Marshal, de: Marschall}
    plural: {en: Marshals, de: Marschälle}
    text:
      en: "Leads the charge, and is at his best when attacking."
      de: Führt den Sturm an und ist im Angriff am stärksten.
    people: humans
    rank: high
    branch: nobility
    points: 215
    usual_size: 1
    usual_gear: [greatsword]
    profile: {WK: 9, KK: [9, 7], K: 7, V: [7, 8], LP: 3, D: 10, G: 6}
    categories: [noble, hero]
    house: true
  cardinal:
    name: {en: Cardinal, de: Kardinal}
    plural: {en: Cardinals, de: Kardinäle}
    text:
      en: "A prince of the church, with nearly every spell at his call."
      de: "Ein Kirchenfürst, dem fast jeder Zauber zu Gebote steht."
    people: humans
    rank: high
    branch: clergy
    points: 88
    usual_size: 1
    usual_gear: [lightning]
    profile: {WK: 4, KK: [6, 7], K: 4, V: [5, 8], LP: 3, D: 9, G: 9}
    categories: [cleric, hero]
    house: true
  inquisitor:
    name: {en: Inquisitor, de: Inquisitor}
    plural: {en: Inquisitors, de: Inquisitoren}
    text:
      en: Hunts the unfaithful with sword and flame.
      de: Jagt Ungläubige mit Schwert und Flamme.
    people: humans
    rank: high
    branch: clergy
    points: 135
    usual_size: 1
    usual_gear: [sword, smite]
    profile: {WK: 6, KK: [7, 7], K: 6, V: [6, 8], LP: 2, D: 10, G: 9}
    categories: [cleric, hero]
    house: true
  pontiff:
    name: {en: Pontiff, de: Religionsführer}
    plural: {en: Pontiffs, de: Religionsführer}
    text:
      en: The head of the faith. He joins only a full high rank.
      de: Das Oberhaupt des Glaubens. Er folgt nur einem vollen hohen Stand.
    people: humans
    rank: spiritual
    points: 118
    usual_size: 1
    usual_gear: [revival]
    profile: {WK: 4, KK: [6, 8], K: 4, V: [6, 10], LP: 3, D: 10, G: 10}
    categories: [cleric, hero]
    house: true
  emperor:
    name: {en: Emperor, de: Kaiser}
    plural: {en: Emperors, de: Kaiser}
    text:
      en: "Every army has one. If he falls, all must test their urge."
      de: "Jede Armee hat einen. Fällt er, müssen alle einen Drangtest ablegen."
    people: humans
    rank: ruler
    points: 100
    usual_size: 1
    usual_gear: [sword, kite_shield]
    profile: {WK: 7, KK: [9, 9], K: 8, V: [5, 10], LP: 3, D: 10, G: 10}
    categories: [noble, hero]
  elf_warrior:
    name: {en: Elven warrior, de: Elfenkrieger}
    plural: {en: Elven warriors, de: Elfenkrieger}
    text:
      en: Every elven host stands on at least 30 of them.
      de: Jedes Elfenheer stützt sich auf mindestens 30 von ihnen.
    people: high_elves
    rank: kindred
    points: 11
    usual_size: 10
    usual_gear: [spear, leather_cuirass]
    profile: {WK: 4, KK: [4, 4], K: 3, V: [3, 5], LP: 1, D: 6, G: 6}
    house: true
  elf_archer:
    name: {en: Elven archer, de: Elfenschütze}
    plural: {en: Elven archers, de: Elfenschützen}
    text:
      en: Outshoots any human of his rank.
      de: Schießt besser als jeder Mensch seines Standes.
    people: high_elves
    rank: kindred
    points: 12
    usual_size: 10
    profile: {WK: 6, KK: [3, 3], K: 3, V: [2, 4], LP: 1, D: 6, G: 6}
    gear: [longbow]
    house: true
  elf_scout:
    name: {en: Pathfinder, de: Kundschafter}
    plural: {en: Pathfinders, de: Kundschafter}
    text:
      en: "Quick to strike and hard to hit, but lightly clad."
      de: "Schlägt schnell zu und ist schwer zu treffen, aber kaum gerüstet."
    people: high_elves
    rank: kindred
    points: 11
    usual_size: 10
    usual_gear: [short_bow]
    profile: {WK: 5, KK: [5, 4], K: 3, V: [2, 3], LP: 1, D: 6, G: 6}
    house: true
  elf_singer:
    name: {en: Grove singer, de: Hainsänger}
    plural: {en: Grove singers, de: Hainsänger}
    text:
      en: Keeps the kindred alive with songs of healing.
      de: Hält die Sippe mit Heilgesängen am Leben.
    people: high_elves
    rank: kindred
    points: 8
    usual_size: 5
    usual_gear: [prayer_of_shelter]
    profile: {WK: 2, KK: [3, 3], K: 2, V: [2, 4], LP: 1, D: 7, G: 7}
    categories: [cleric]
    house: true
  blade_dancer:
    name: {en: Blade dancer, de: Klingentänzer}
    plural: {en: Blade dancers, de: Klingentänzer}
    text:
      en: Fights with two blades and seldom misses.
      de: Kämpft mit zwei Klingen und verfehlt selten.
    people: high_elves
    rank: wardens
    branch: blade
    points: 40
    usual_size: 5
    usual_gear: [sword]
    profile: {WK: 7, KK: [8, 6], K: 4, V: [4, 5], LP: 1, D: 8, G: 6}
    categories: [noble]
    house: true
  dawn_rider:
    name: {en: Dawn rider, de: Morgenreiter}
    plural: {en: Dawn riders, de: Morgenreiter}
    text:
      en: A lancer who is never seen on foot.
      de: "Ein Lanzenreiter, den man nie zu Fuß sieht."
    people: high_elves
    rank: wardens
    branch: blade
    points: 74
    usual_size: 5
    usual_gear: [lance]
    profile: {WK: 6, KK: [7, 6], K: 4, V: [6, 7], LP: 2, D: 8, G: 6}
    categories: [noble, mounted]
    house: true
  star_adept:
    name: {en: Star adept, de: Sternenadept}
    plural: {en: Star adepts, de: Sternenadepten}
    text:
      en: "A young mage, frail but already dangerous."
      de: "Ein junger Magier, zerbrechlich und doch schon gefährlich."
    people: high_elves
    rank: wardens
    branch: star
    points: 26
    usual_size: 1
    usual_gear: [smite]
    profile: {WK: 3, KK: [4, 5], K: 3, V: [3, 5], LP: 2, D: 7, G: 8}
    categories: [cleric]
    house: true
  moon_guard:
    name: {en: Moon guard, de: Mondwächter}
    plural: {en: Moon guards, de: Mondwächter}
    text:
      en: "Guards the towers of the mages, and yields no step."
      de: Bewacht die Türme der Magier und weicht keinen Schritt.
    people: high_elves
    rank: wardens
    branch: star
    points: 62
    usual_size: 5
    usual_gear: [halberd]
    profile: {WK: 6, KK: [5, 7], K: 4, V: [5, 9], LP: 2, D: 9, G: 7}
    categories: [cleric]
    house: true
  elf_prince:
    name: {en: Elven prince, de: Elfenfürst}
    plural: {en: Elven princes, de: Elfenfürsten}
    text:
      en: Centuries of swordplay in a single arm.
      de: Jahrhunderte der Fechtkunst in einem einzigen Arm.
    people: high_elves
    rank: highborn
    branch: blade
    points: 225
    usual_size: 1
    usual_gear: [lance, elven_steed]
    profile: {WK: 9, KK: [9, 9], K: 6, V: [6, 9], LP: 3, D: 10, G: 8}
    categories: [noble, hero]
    house: true
  archmage:
    name: {en: Archmage, de: Erzmagier}
    plural: {en: Archmages, de: Erzmagier}
    text:
      en: Commands every spell that there is.
      de: "Beherrscht jeden Zauber, den es gibt."
    people: high_elves
    rank: highborn
    branch: star
    points: 74
    usual_size: 1
    usual_gear: [lightning]
    profile: {WK: 4, KK: [6, 7], K: 3, V: [4, 7], LP: 3, D: 9, G: 10}
    categories: [cleric, hero]
    house: true

wielding: {stat: WK, hands: 2, simple_pair: 3, surcharge: 1, cap: 10}

gear_groups:
  melee: {name: {en: Melee weapons, de: Nahkampfwaffen}, most: 2}
  ranged: {name: {en: Ranged weapons, de: Schusswaffen}, most: 1}
  shield: {name: {en: Shields, de: Schilde}, most: 1}
  helmet: {name: {en: Helmets, de: Helme}, most: 1}
  cuirass: {name: {en: Cuirasses, de: Harnische}, most: 1}
  trousers: {name: {en: Trousers, de: Hosen}, most: 1}
  gloves: {name: {en: Gloves, de: Handschuhe}, most: 1}
  shoes: {name: {en: Shoes, de: Schuhe}, most: 1}
  mount: {name: {en: Mounts, de: Reittiere}, most: 1}
  spell: {name: {en: Spells, de: Zauber}, most: 2}
  prayer: {name: {en: Prayers, de: Gebete}, most: 1}
  magic_item: {name: {en: Magic items, de: Magische Gegenstände}, most: 2}
  formation: {name: {en: Formations, de: Formationen}, most: 1}
  feudal_command: {name: {en: Command, de: Kommando}}

gear:
  club:
    name: {en: Club, de: Keule}
    text:
      en: "Hits harder, but parries badly."
      de: "Trifft härter, pariert aber schlecht."
    group: melee
    points: 1
    requires: {WK: 1}
    hands: 1
    simple: true
    bonus: {K: 1, KK: [0, -1]}
    house: true
  spear:
    name: {en: Spear, de: Speer}
    text:
      en: Keeps an attacker at a distance.
      de: Hält Angreifer auf Abstand.
    group: melee
    points: 1
    requires: {WK: 1}
    hands: 1
    simple: true
    bonus: {KK: [0, 1]}
    house: true
  short_sword:
    name: {en: Short sword, de: Kurzschwert}
    text:
      en: Quick in the attack.
      de: Schnell im Angriff.
    group: melee
    points: 1
    requires: {WK: 2}
    hands: 1
    simple: true
    bonus: {KK: [1, 0]}
    house: true
  axe:
    name: {en: Axe, de: Axt}
    text:
      en: Bites through light armour.
      de: Durchschlägt leichte Rüstung.
    group: melee
    points: 2
    requires: {WK: 2}
    hands: 1
    simple: true
    bonus: {K: 1}
    house: true
  torch:
    name: {en: Torch, de: Fackel}
    text:
      en: "A flame weapon: it can set a forest alight."
      de: "Eine Flammenwaffe: Sie kann einen Wald entzünden."
    group: melee
    points: 1
    requires: {WK: 1}
    hands: 1
    simple: true
    effects: {flame: true}
    house: true
  sword:
    name: {en: Sword, de: Schwert}
    text:
      en: Good in attack and defence alike.
      de: Gleich gut in Angriff und Verteidigung.
    group: melee
    points: 5
    requires: {WK: 4}
    hands: 1
    bonus: {KK: 1}
    house: true
  mace:
    name: {en: Mace, de: Streitkolben}
    text:
      en: Made to break plate.
      de: "Bricht jeden Plattenpanzer."
    group: melee
    points: 6
    requires: {WK: 4}
    hands: 1
    bonus: {K: 2}
    house: true
  halberd:
    name: {en: Halberd, de: Hellebarde}
    text:
      en: "Two-handed, with reach and weight."
      de: "Zweihändig, mit Reichweite und Wucht."
    group: melee
    points: 8
    requires: {WK: 4}
    hands: 2
    bonus: {K: 2, KK: [0, 1]}
    house: true
  greatsword:
    name: {en: Greatsword, de: Zweihänder}
    text:
      en: "Two-handed, and cleaves any armour."
      de: Zweihändig und spaltet jede Rüstung.
    group: melee
    points: 28
    requires: {WK: 6}
    hands: 2
    bonus: {K: 3, KK: [1, 0]}
    house: true
  lance:
    name: {en: Lance, de: Lanze}
    text:
      en: The weapon of the charge.
      de: Die Waffe des Sturmangriffs.
    group: melee
    points: 15
    requires: {WK: 5}
    only_for: [noble, templar]
    hands: 1
    bonus: {K: 1, KK: [2, 0]}
    house: true
  sling:
    name: {en: Sling, de: Schleuder}
    text:
      en: Shoots 12 far with K 2.
      de: Schießt 12 weit mit K 2.
    group: ranged
    points: 1
    requires: {WK: 1}
    hands: 1
    simple: true
    effects: {range: 12, K: 2}
    house: true
  short_bow:
    name: {en: Short bow, de: Kurzbogen}
    text:
      en: Shoots 24 far with the model's own K.
      de: Schießt 24 weit mit der Kraft des Modells.
    group: ranged
    points: 3
    requires: {WK: 2}
    hands: 1
    simple: true
    effects: {range: 24}
    house: true
  longbow:
    name: {en: Longbow, de: Langbogen}
    text:
      en: Shoots 36 far with the model's own K.
      de: Schießt 36 weit mit der Kraft des Modells.
    group: ranged
    points: 5
    requires: {WK: 4}
    hands: 1
    effects: {range: 36}
    house: true
  fire_bow:
    name: {en: Bow with fire arrows, de: Bogen mit Brandpfeilen}
    text:
      en: "Shoots 24 far with the model's own K, and can set a forest alight."
      de: Schießt 24 weit mit der Kraft des Modells und kann einen Wald entzünden.
    group: ranged
    points: 5
    requires: {WK: 4}
    hands: 1
    effects: {range: 24, flame: true}
    house: true
  crossbow:
    name: {en: Crossbow, de: Armbrust}
    text:
      en: Shoots 20 far with K 5.
      de: Schießt 20 weit mit K 5.
    group: ranged
    points: 8
    requires: {WK: 3}
    hands: 1
    effects: {range: 20, K: 5}
    house: true
  handgun:
    name: {en: Handgun, de: Handbüchse}
    text:
      en: "A two-handed firearm: it shoots 18 far with K 8."
      de: "Eine zweihändige Feuerwaffe: Sie schießt 18 weit mit K 8."
    group: ranged
    points: 14
    requires: {WK: 5}
    hands: 2
    effects: {range: 18, K: 8}
    house: true
  buckler:
    name: {en: Buckler, de: Faustschild}
    text:
      en: Small enough to cover an attack.
      de: "Klein genug, um einen Angriff zu decken."
    group: shield
    points: 1
    requires: {WK: 3}
    hands: 1
    simple: true
    bonus: {V: [1, 0]}
    house: true
  shield:
    name: {en: Wooden shield, de: Holzschild}
    text:
      en: Plain boards that stop a blow.
      de: "Schlichte Bretter, die einen Hieb abfangen."
    group: shield
    points: 2
    requires: {WK: 3}
    hands: 1
    simple: true
    bonus: {V: 1}
    house: true
  kite_shield:
    name: {en: Kite shield, de: Wappenschild}
    text:
      en: Covers a fighter from chin to shin.
      de: Deckt vom Kinn bis zum Schienbein.
    group: shield
    points: 12
    requires: {WK: 5}
    hands: 1
    bonus: {V: 2}
    house: true
  pavise:
    name: {en: Pavise, de: Setzschild}
    text:
      en: "A wall to stand behind, and no use in an attack."
      de: "Eine Wand zum Dahinterstehen, im Angriff nutzlos."
    group: shield
    points: 5
    requires: {WK: 4}
    hands: 1
    bonus: {V: [0, 3]}
    house: true
  leather_cap:
    name: {en: Leather cap, de: Lederkappe}
    text:
      en: A little cover for those who hold the line.
      de: "Etwas Schutz für alle, die die Reihe halten."
    group: helmet
    points: 1
    requires: {K: 2}
    bonus: {V: [0, 1]}
    house: true
  helmet:
    name: {en: Iron helmet, de: Eisenhut}
    text:
      en: "Protects on its own, without a partner."
      de: "Schützt allein, ohne Gegenstück."
    group: helmet
    points: 3
    requires: {K: 3}
    bonus: {V: 1}
    house: true
  great_helm:
    name: {en: Great helm, de: Topfhelm}
    text:
      en: A knight's closed helm.
      de: Der geschlossene Helm des Ritters.
    group: helmet
    points: 20
    requires: {K: 5}
    bonus: {V: 2}
    house: true
  leather_cuirass:
    name: {en: Leather cuirass, de: Lederharnisch}
    text:
      en: Protects only together with leather trousers.
      de: Schützt nur zusammen mit der Lederhose.
    group: cuirass
    points: 1
    requires: {K: 2}
    pair: leather_trousers
    pair_bonus: {V: 1}
    house: true
  mail_shirt:
    name: {en: Mail shirt, de: Kettenhemd}
    text:
      en: Protects only together with mail trousers.
      de: Schützt nur zusammen mit der Kettenhose.
    group: cuirass
    points: 5
    requires: {K: 4}
    pair: mail_trousers
    pair_bonus: {V: 2}
    house: true
  plate_cuirass:
    name: {en: Plate cuirass, de: Plattenharnisch}
    text:
      en: "Protects a little alone, and best with plate trousers."
      de: Schützt allein ein wenig und am besten mit der Plattenhose.
    group: cuirass
    points: 45
    requires: {K: 5}
    bonus: {V: 1}
    pair: plate_trousers
    pair_bonus: {V: 3}
    house: true
  leather_trousers:
    name: {en: Leather trousers, de: Lederhose}
    text:
      en: The partner of the leather cuirass.
      de: Das Gegenstück zum Lederharnisch.
    group: trousers
    points: 1
    requires: {K: 2}
    house: true
  mail_trousers:
    name: {en: Mail trousers, de: Kettenhose}
    text:
      en: The partner of the mail shirt.
      de: Das Gegenstück zum Kettenhemd.
    group: trousers
    points: 3
    requires: {K: 4}
    house: true
  plate_trousers:
    name: {en: Plate trousers, de: Plattenhose}
    text:
      en: The partner of the plate cuirass.
      de: Das Gegenstück zum Plattenharnisch.
    group: trousers
    points: 40
    requires: {K: 6}
    house: true
  leather_gloves:
    name: {en: Leather gloves, de: Lederhandschuhe}
    text:
      en: Protect only together with leather boots.
      de: Schützen nur zusammen mit den Lederstiefeln.
    group: gloves
    points: 1
    requires: {K: 3}
    pair: leather_boots
    pair_bonus: {V: 1}
    house: true
  gauntlets:
    name: {en: Gauntlets, de: Panzerhandschuhe}
    text:
      en: Protect only together with iron shoes.
      de: Schützen nur zusammen mit den Eisenschuhen.
    group: gloves
    points: 20
    requires: {K: 5}
    pair: iron_shoes
    pair_bonus: {V: 2}
    house: true
  leather_boots:
    name: {en: Leather boots, de: Lederstiefel}
    text:
      en: The partner of the leather gloves.
      de: Das Gegenstück zu den Lederhandschuhen.
    group: shoes
    points: 2
    requires: {K: 3}
    house: true
  iron_shoes:
    name: {en: Iron shoes, de: Eisenschuhe}
    text:
      en: The partner of the gauntlets.
      de: Das Gegenstück zu den Panzerhandschuhen.
    group: shoes
    points: 20
    requires: {K: 6}
    house: true
  horse:
    name: {en: Riding horse, de: Reitpferd}
    text:
      en: "Twice as fast as on foot, but cannot enter a forest."
      de: "Doppelt so schnell wie zu Fuß, kann aber keinen Wald betreten."
    group: mount
    points: 4
    requires: {KK: 3}
    grants: [mounted]
    house: true
  warhorse:
    name: {en: Warhorse, de: Streitross}
    text:
      en: A mount that is trained to charge.
      de: "Ein Reittier, das zum Sturm abgerichtet ist."
    group: mount
    points: 13
    requires: {KK: 5}
    only_for: [noble, cleric]
    grants: [mounted]
    bonus: {KK: [1, 0], V: 1}
    house: true
  barded_horse:
    name: {en: Barded destrier, de: Gepanzertes Ross}
    text:
      en: An armoured mount that takes a wound for its rider.
      de: "Ein gepanzertes Reittier, das eine Wunde für seinen Reiter einsteckt."
    group: mount
    points: 38
    requires: {KK: 6}
    people: humans
    only_for: [noble, templar]
    grants: [mounted]
    bonus: {V: 1, LP: 1}
    house: true
  elven_steed:
    name: {en: Elven steed, de: Elfenross}
    text:
      en: A mount so nimble that blows miss it.
      de: "Ein Reittier, so wendig, dass Hiebe es verfehlen."
    group: mount
    points: 12
    requires: {KK: 4}
    people: high_elves
    grants: [mounted]
    bonus: {KK: 1}
    house: true
  smite:
    name: {en: Smite, de: Bannstrahl}
    text:
      en: "An attack spell: one bolt, 12 far."
      de: "Ein Angriffszauber: ein Strahl, 12 weit."
    group: spell
    points: 12
    requires: {G: 7}
    effects: {spell: attack, range: 12, bolts: 1}
    house: true
  holy_fire:
    name: {en: Holy fire, de: Heiliges Feuer}
    text:
      en: "A flame spell: two bolts, 18 far."
      de: "Ein Flammenzauber: zwei Strahlen, 18 weit."
    group: spell
    points: 38
    requires: {G: 8}
    effects: {spell: attack, range: 18, bolts: 2, flame: true, mana: 3}
    house: true
  lightning:
    name: {en: Lightning, de: Blitzschlag}
    text:
      en: "An attack spell: two bolts, 36 far."
      de: "Ein Angriffszauber: zwei Strahlen, 36 weit."
    group: spell
    points: 55
    requires: {G: 9}
    effects: {spell: attack, range: 36, bolts: 2, mana: 3}
    house: true
  starfall:
    name: {en: Starfall, de: Sternenfall}
    text:
      en: "The greatest attack spell: five bolts, 24 far."
      de: "Der größte Angriffszauber: fünf Strahlen, 24 weit."
    group: spell
    points: 150
    requires: {G: 10}
    effects: {spell: attack, range: 24, bolts: 5, mana: 4}
    house: true
  healing:
    name: {en: Healing hands, de: Heilende Hände}
    text:
      en: "On a G test, undoes a wound in the rally phase, even a fatal one of this round."
      de: "Heilt mit einem Glaubenstest in der Sammelphase eine Wunde, auch eine tödliche aus dieser Runde."
    group: spell
    points: 24
    requires: {G: 7}
    effects: {spell: heal, range: 12}
    house: true
  revival:
    name: {en: Revival, de: Wiederbelebung}
    text:
      en: "On a G test, raises a fallen model in the rally phase."
      de: Erweckt mit einem Glaubenstest in der Sammelphase ein gefallenes Modell.
    group: spell
    points: 90
    requires: {G: 9}
    effects: {spell: revive, range: 12, mana: 3}
    house: true
  feudal_blessed_arms:
    name: {en: Blessed arms, de: Gesegnete Waffen}
    text:
      en: "A support spell: on a G test, a squad within 12 has K +1 for a round."
      de: "Ein Hilfszauber: Mit einem Glaubenstest hat ein Trupp bis 12 weit eine Runde lang K +1."
    group: spell
    points: 60
    requires: {G: 7}
    effects: {spell: support, range: 12, mana: 3, boost: {K: 1}}
    house: true
  feudal_mantle_of_faith:
    name: {en: Mantle of faith, de: Mantel des Glaubens}
    text:
      en: "A support spell: on a G test, a squad within 12 has V +1 and D +1 for a round."
      de: "Ein Hilfszauber: Mit einem Glaubenstest hat ein Trupp bis 12 weit eine Runde lang V +1 und D +1."
    group: spell
    points: 65
    requires: {G: 8}
    effects: {spell: support, range: 12, mana: 3, boost: {V: 1, D: 1}}
    house: true
  feudal_hidden_path:
    name: {en: Hidden path, de: Verborgener Pfad}
    text:
      en: "On a G test in the movement phase, teleports up to 20 models 24 far. They count as running."
      de: "Teleportiert mit einem Glaubenstest in der Bewegungsphase bis zu 20 Modelle 24 weit. Sie gelten als rennend."
    group: spell
    points: 35
    requires: {G: 8}
    effects: {spell: teleport, range: 24, carries: 20, mana: 4}
    house: true
  prayer_of_courage:
    name: {en: Prayer of courage, de: Gebet des Mutes}
    text:
      en: "When it is heard, the squad stands while others run."
      de: "Wird es erhört, steht der Trupp, wenn andere fliehen."
    group: prayer
    points: 1
    requires: {G: 6}
    bonus: {D: 2}
    effects: {prayer: true}
    house: true
  prayer_of_shelter:
    name: {en: Prayer of shelter, de: Schutzgebet}
    text:
      en: "When it is heard, the gods shield those who hold their ground."
      de: "Wird es erhört, schirmen die Götter alle, die ihre Stellung halten."
    group: prayer
    points: 3
    requires: {G: 6}
    bonus: {V: [0, 2]}
    effects: {prayer: true}
    house: true
  prayer_of_wrath:
    name: {en: Prayer of wrath, de: Gebet des Zorns}
    text:
      en: "When it is heard, holy anger drives each blow."
      de: "Wird es erhört, führt heiliger Zorn jeden Hieb."
    group: prayer
    points: 9
    requires: {G: 7}
    bonus: {K: 1, KK: [1, 0]}
    effects: {prayer: true}
    house: true
  relic:
    name: {en: Relic, de: Reliquie}
    text:
      en: "Strengthens spells, and wards them off."
      de: Stärkt Zauber und wehrt sie ab.
    group: magic_item
    points: 8
    requires: {G: 7}
    bonus: {G: 1}
    house: true
  ring_of_warding:
    name: {en: Ring of warding, de: Schutzring}
    text:
      en: Turns blades aside.
      de: Lenkt Klingen ab.
    group: magic_item
    points: 22
    requires: {G: 6}
    only_for: [hero]
    bonus: {V: 2}
    house: true
  amulet_of_life:
    name: {en: Amulet of life, de: Lebensamulett}
    text:
      en: Its wearer survives one more wound.
      de: Sein Träger übersteht eine Wunde mehr.
    group: magic_item
    points: 14
    requires: {G: 7}
    only_for: [hero]
    bonus: {LP: 1}
    house: true
  rune_of_flame:
    name: {en: Rune of flame, de: Flammenrune}
    text:
      en: Makes any weapon a flame weapon.
      de: Macht jede Waffe zur Flammenwaffe.
    group: magic_item
    points: 12
    requires: {G: 6}
    only_for: [hero]
    bonus: {K: 1}
    effects: {flame: true}
    house: true
  blessed_banner:
    name: {en: Blessed banner, de: Geweihtes Banner}
    text:
      en: Nobody flees beneath it.
      de: Unter ihm flieht niemand.
    group: magic_item
    points: 3
    requires: {G: 5}
    only_for: [noble, cleric]
    bonus: {D: 2}
    house: true
  close_order:
    name: {en: Close order, de: Geschlossene Reihe}
    text:
      en: "Shoulder to shoulder, nobody runs first."
      de: Schulter an Schulter läuft keiner als Erster.
    group: formation
    points: 1
    requires: {KK: 2}
    bonus: {D: 1}
    house: true
  shield_wall:
    name: {en: Wall, de: Wall}
    text:
      en: "Hard to break, and slow to attack."
      de: Schwer zu brechen und träge im Angriff.
    group: formation
    points: 1
    requires: {KK: 3}
    bonus: {V: [0, 2], KK: [-1, 0]}
    house: true
  loose_order:
    name: {en: Loose order, de: Lockere Ordnung}
    text:
      en: "Harder to hit, and quicker to scatter."
      de: Schwerer zu treffen und schneller zerstreut.
    group: formation
    points: 1
    requires: {KK: 3}
    bonus: {KK: [0, 1], D: -1}
    house: true
  hedgehog:
    name: {en: Hedgehog, de: Igel}
    text:
      en: "Points outward on every side, for defence alone."
      de: "Spitzen nach allen Seiten, allein zur Verteidigung."
    group: formation
    points: 5
    requires: {KK: 4}
    bonus: {KK: [-2, 2]}
    house: true
  wedge:
    name: {en: Wedge, de: Keil}
    text:
      en: "Splits the enemy's line, with open flanks."
      de: "Spaltet die feindliche Reihe, mit offenen Flanken."
    group: formation
    points: 6
    requires: {KK: 5}
    bonus: {KK: [2, -1]}
    house: true
  feudal_banner:
    name: {en: Banner, de: Banner}
    text:
      en: "The squad takes urge tests with D +2."
      de: "Der Trupp legt Drangtests mit D +2 ab."
    group: feudal_command
    points: 10
    per: squad
    effects: {urge: 2}
    house: true
  feudal_musician:
    name: {en: Musician, de: Spielmann}
    text:
      en: "After a failed urge test, two models fewer flee."
      de: "Nach einem misslungenen Drangtest fliehen zwei Modelle weniger."
    group: feudal_command
    points: 5
    per: squad
    effects: {stay: 2}
    house: true
  feudal_champion:
    name: {en: Champion, de: Vorkämpfer}
    text:
      en: "One more blow in each round of melee, while the squad has two models or more."
      de: "Ein Hieb mehr in jeder Nahkampfrunde, solange der Trupp mindestens zwei Modelle hat."
    group: feudal_command
    points: 8
    per: squad
    effects: {blows: 1}
    house: true

rules:
  # A row for each value of whoever strikes, a column for each of the target's, both from 1.
  # 10/3+ is a 10, then 3 or more on a second die.
  tables:
    ranged_hit:
      name: {en: Ranged hit, de: Schusswaffentreffer}
      own: WK
      against: KK
      cells: &even
        - [6+, 7+, 8+, 9+, 10, "-", "-", "-", "-", "-"]
        - [5+, 6+, 7+, 8+, 9+, 10, "-", "-", "-", "-"]
        - [4+, 5+, 6+, 7+, 8+, 9+, 10, "-", "-", "-"]
        - [3+, 4+, 5+, 6+, 7+, 8+, 9+, 10, "-", "-"]
        - [2+, 3+, 4+, 5+, 6+, 7+, 8+, 9+, 10, "-"]
        - [1+, 2+, 3+, 4+, 5+, 6+, 7+, 8+, 9+, 10]
        - [1+, 1+, 2+, 3+, 4+, 5+, 6+, 7+, 8+, 9+]
        - [1+, 1+, 1+, 2+, 3+, 4+, 5+, 6+, 7+, 8+]
        - [1+, 1+, 1+, 1+, 2+, 3+, 4+, 5+, 6+, 7+]
        - [1+, 1+, 1+, 1+, 1+, 2+, 3+, 4+, 5+, 6+]
    melee_hit:
      name: {en: Melee hit, de: Nahkampftreffer}
      own: KK
      against: KK
      cells: *even
    spell_hit:
      name: {en: Spell hit, de: Zaubertreffer}
      own: G
      against: KK
      cells: *even
    spell_effect:
      name: {en: Spell effect, de: Zauberwirkung}
      own: G
      against: G
      cells: *even
    wound:
      name: {en: Wound, de: Verwundung}
      own: K
      against: V
      cells:
        - [6+, 7+, 8+, 9+, 10, 10/2+, 10/3+, 10/4+, "-", "-", "-", "-", "-", "-", "-", "-", "-", "-", "-", "-"]
        - [5+, 6+, 7+, 8+, 9+, 10, 10/2+, 10/3+, 10/4+, 10/5+, "-", "-", "-", "-", "-", "-", "-", "-", "-", "-"]
        - [4+, 5+, 6+, 7+, 8+, 9+, 10, 10/2+, 10/3+, 10/4+, 10/5+, 10/6+, "-", "-", "-", "-", "-", "-", "-", "-"]
        - [3+, 4+, 5+, 6+, 7+, 8+, 9+, 10, 10/2+, 10/3+, 10/4+, 10/5+, 10/6+, 10/7+, "-", "-", "-", "-", "-", "-"]
        - [2+, 3+, 4+, 5+, 6+, 7+, 8+, 9+, 10, 10/2+, 10/3+, 10/4+, 10/5+, 10/6+, 10/7+, 10/8+, "-", "-", "-", "-"]
        - [1+, 2+, 3+, 4+, 5+, 6+, 7+, 8+, 9+, 10, 10/2+, 10/3+, 10/4+, 10/5+, 10/6+, 10/7+, 10/8+, 10/9+, "-", "-"]
        - [1+, 1+, 2+, 3+, 4+, 5+, 6+, 7+, 8+, 9+, 10, 10/2+, 10/3+, 10/4+, 10/5+, 10/6+, 10/7+, 10/8+, 10/9+, 10/10]
        - [1+, 1+, 1+, 2+, 3+, 4+, 5+, 6+, 7+, 8+, 9+, 9+/1, 9+/2+, 9+/3+, 9+/4+, 9+/5+, 9+/6+, 9+/7+, 9+/8+, 9+/9+]
        - [1+, 1+, 1+, 1+, 2+, 3+, 4+, 5+, 6+, 7+, 8+, 9+, 9+/1, 9+/2+, 9+/3+, 9+/4+, 9+/5+, 9+/6+, 9+/7+, 9+/8+]
        - [1+, 1+, 1+, 1+, 1+, 2+, 3+, 4+, 5+, 6+, 7+, 8+, 9+, 9+/1, 9+/2+, 9+/3+, 9+/4+, 9+/5+, 9+/6+, 9+/7+]
  paces:
    creep: {name: {en: Creep or stand, de: Schleichen oder stehen}, foot: 3, mounted: 6, bonus: 4, shoots: true, attacks: true}
    walk: {name: {en: Walk, de: Laufen}, foot: 6, mounted: 12, bonus: 2, shoots: false, attacks: true}
    run: {name: {en: Run, de: Rennen}, foot: 12, mounted: 24, bonus: 0, shoots: false, attacks: false}
  terrain:
    open:
      name: {en: Open ground, de: Offenes Gelände}
      text: {en: No special rules., de: Keine Sonderregeln.}
    forest:
      name: {en: Forest, de: Wald}
      text:
        en: "Foot has an extra save of 8+, and riders cannot enter. Flame sets it alight on 6+; then every model suffers a K 5 wound roll each round."
        de: "Fußvolk hat einen zusätzlichen Schutzwurf von 8+, Berittene kommen nicht hinein. Flammen entzünden den Wald bei 6+; dann erleidet jedes Modell in jeder Runde einen Verwundungswurf mit K 5."
      on_maps: [forest]
      riders: false
      save: 8
      ignites: 6
      fire: 5
    swamp:
      name: {en: Swamp, de: Sumpf}
      text:
        en: "Foot moves 4 and riders 8, which counts as walking. Nobody shoots; foot may cast. After each round of melee, a foot squad that fails a K test loses a model."
        de: "Fußvolk zieht 4, Berittene ziehen 8; das gilt als Laufen. Niemand schießt; Fußvolk darf zaubern. Nach jeder Nahkampfrunde verliert ein Trupp zu Fuß ein Modell, wenn sein Krafttest misslingt."
      on_maps: [swamp]
      wading: {foot: 4, mounted: 8}
  urge: {heroes: 3, squads: 2, top_rank: ruler}
  # The rest is for field battles.
  armies:
    distance: 24
    impetus: 2
    melee_cover: 4
    crowding: 6
    least_crowd: 20
    overrun: 8
    nearby: 6
    heavy_losses: 1/3
    shaken_below: 25%
    fleeing: 50%
    mana: 1
    rest: 50%
    house: true
  scenarios:
    pitched:
      name: {en: Pitched battle, de: Offene Feldschlacht}
      text:
        en: "Three places on the middle line pay whoever holds them at the end of a round."
        de: "Drei Orte auf der Mittellinie bringen dem Punkte, der sie am Ende einer Runde hält."
      rounds: 6
      break_point: 30%
      house: true
    ford:
      name: {en: Holding the ford, de: Die Furt halten}
      text:
        en: "A marshy river has one ford. The defender is nearer to it, and the attacker gains more from it."
        de: "Ein sumpfiger Fluss hat eine Furt. Der Verteidiger steht näher an ihr, dem Angreifer bringt sie mehr."
      rounds: 7
      roll_off: false
      break_point: 30%
      house: true
    raid:
      name: {en: Raid on the camps, de: Überfall auf die Lager}
      text:
        en: "Each side has two camps on its line. They pay only the enemy who takes them."
        de: "Jede Seite hat zwei Lager auf ihrer Linie. Sie bringen nur dem Feind Punkte, der sie einnimmt."
      rounds: 6
      break_point: 30%
      house: true
  # Each round, a place pays its holder a share of an average army's points.
  ground:
    left:
      name: {en: Left flank, de: Linke Flanke}
      scenario: pitched
      across: 1/5
      attacker: 0.5%
      defender: 0.5%
    middle:
      name: {en: Middle, de: Mitte}
      scenario: pitched
      attacker: 1.5%
      defender: 1.5%
    right:
      name: {en: Right flank, de: Rechte Flanke}
      scenario: pitched
      across: 4/5
      attacker: 0.5%
      defender: 0.5%
    ford:
      name: {en: Ford, de: Furt}
      scenario: ford
      along: 2/3
      attacker: 8%
      defender: 4%
    attackers_left:
      name: {en: Attacker's left camp, de: Linkes Lager des Angreifers}
      scenario: raid
      across: 1/4
      along: 0%
      defender: 5%
    attackers_right:
      name: {en: Attacker's right camp, de: Rechtes Lager des Angreifers}
      scenario: raid
      across: 3/4
      along: 0%
      defender: 5%
    defenders_left:
      name: {en: Defender's left camp, de: Linkes Lager des Verteidigers}
      scenario: raid
      across: 3/4
      along: 100%
      attacker: 5%
    defenders_right:
      name: {en: Defender's right camp, de: Rechtes Lager des Verteidigers}
      scenario: raid
      across: 1/4
      along: 100%
      attacker: 5%
  pieces:
    upstream:
      name: {en: Upstream, de: Flussaufwärts}
      scenario: ford
      terrain: swamp
      across: 18%
      along: 1/2
      width: 40%
      depth: 8
    downstream:
      name: {en: Downstream, de: Flussabwärts}
      scenario: ford
      terrain: swamp
      across: 82%
      along: 1/2
      width: 40%
      depth: 8
  # `needs` is the squad's average KK without gear.
  manoeuvres:
    quick_march:
      name: {en: Quick march, de: Eilmarsch}
      text:
        en: "The squad moves 3 further, with V −1 until its next turn."
        de: "Der Trupp zieht 3 weiter und hat bis zu seinem nächsten Zug V −1."
      needs: 3
      further: 3
      boost: {V: -1}
      house: true
    withdraw:
      name: {en: Withdraw, de: Absetzen}
      text:
        en: "The squad may creep or walk out of its melee, with WK −2 and KK −1 until its next turn."
        de: "Der Trupp darf aus dem Nahkampf schleichen oder laufen und hat bis zu seinem nächsten Zug WK −2 und KK −1."
      needs: 5
      leaves_melee: true
      boost: {WK: -2, KK: -1}
      house: true
  # A squad holds one ready: at first the first that its average KK allows.
  reactions:
    parting_shot:
      name: {en: Last volley, de: Letzte Salve}
      text:
        en: "If it crept or stood, it shoots with WK −4 at a squad that charges it."
        de: "Ist er geschlichen oder gestanden, schießt er mit WK −4 auf einen Trupp, der ihn angreift."
      needs: 2
      shoots: true
      boost: {WK: -4}
      house: true
    take_cover:
      name: {en: Take cover, de: In Deckung}
      text:
        en: "It has V +1 against shots, unless it is in melee."
        de: "Er hat V +1 gegen Schüsse, wenn er nicht im Nahkampf steht."
      needs: 3
      against: shooting
      boost: {V: 1}
      house: true
    brace:
      name: {en: Brace, de: Gegenhalten}
      text:
        en: "It strikes back with K +1 in the turn in which it is charged."
        de: "Er schlägt in dem Zug, in dem er angegriffen wird, mit K +1 zurück."
      needs: 5
      boost: {K: 1}
      house: true
  # `needs` is the squad's WK. A technique counts for one attack, and for the blows that answer it.
  techniques:
    mighty_blow:
      name: {en: Mighty blow, de: Wuchtschlag}
      text: {en: "K +2 and KK −1.", de: "K +2 und KK −1."}
      needs: 4
      boost: {K: 2, KK: -1}
      house: true
    feint:
      name: {en: Feint, de: Finte}
      text: {en: "KK +1 and K −1.", de: "KK +1 und K −1."}
      needs: 6
      boost: {KK: 1, K: -1}
      house: true
    aimed_shot:
      name: {en: Shot at the gaps, de: Schuss in die Lücken}
      text: {en: "K +1 and WK −2.", de: "K +1 und WK −2."}
      needs: 5
      used_in: shooting
      boost: {K: 1, WK: -2}
      house: true
  # `needs` is the squad's G. Other prayers are bought as gear.
  prayers:
    plea_for_aid:
      name: {en: Plea for aid, de: Bitte um Beistand}
      text:
        en: "When it is heard, the squad has V +1 for a round."
        de: "Wird sie erhört, hat der Trupp eine Runde lang V +1."
      needs: 9
      boost: {V: 1}
      house: true
