format: heerbann-ruleset/1
id: midgard
game: midgard
name: {en: Midgard, de: Midgard}
text:
  en: D20 role-playing fights on a square grid, with stamina and life points.
  de: Rollenspielkämpfe mit dem W20 auf einem Quadratraster, mit Ausdauer- und Lebenspunkten.
own_profiles: true

stats:
  attack:
    name: {en: Attack, de: Angriff}
    short: {en: Att, de: Ang}
    text:
      en: "Added to a D20 in melee; 20 or more hits."
      de: "Wird im Nahkampf zum W20 addiert; ab 20 ist es ein Treffer."
  defence:
    name: {en: Defence, de: Abwehr}
    short: {en: Def, de: Abw}
    text:
      en: "Added to a D20; reaching the attacker's total makes the hit a light one."
      de: "Wird zum W20 addiert; wer das Ergebnis des Angreifers erreicht, wird nur leicht getroffen."
  damage:
    name: {en: Damage, de: Schaden}
    short: {en: Dmg, de: Sch}
    text:
      en: "Of the main weapon, such as 1d6+2."
      de: "Schaden der Hauptwaffe, etwa 1W6+2."
    kind: dice
  armour:
    name: {en: Armour, de: Rüstung}
    short: {en: Arm, de: Rüs}
    text:
      en: "Taken off the LP that a heavy hit costs."
      de: "Wird bei schweren Treffern vom LP-Verlust abgezogen."
    least: 0
  shield:
    name: {en: Shield, de: Schild}
    short: {en: Shd, de: Sld}
    text:
      en: "Taken off the AP that a light hit costs."
      de: "Wird bei leichten Treffern vom AP-Verlust abgezogen."
    least: 0
  LP:
    name: {en: Life points, de: Lebenspunkte}
    text:
      en: "At 0 the figure is down."
      de: "Bei 0 ist die Figur kampfunfähig."
    boxes: true
    least: 1
  AP:
    name: {en: Stamina points, de: Ausdauerpunkte}
    text:
      en: "Every hit and spell costs some. At 0 the figure is defenceless."
      de: "Jeder Treffer und Zauber kostet welche. Bei 0 ist die Figur wehrlos."
    boxes: true
    least: 0
  B:
    name: {en: Movement, de: Bewegungsweite}
    text:
      en: "Squares in a round."
      de: "Felder pro Runde."
    least: 0
  agility:
    name: {en: Agility, de: Gewandtheit}
    short: {en: Agi, de: Gw}
    text:
      en: "1 to 100. The highest moves and acts first."
      de: "1 bis 100. Die höchste zieht und handelt zuerst."
    least: 1
    most: 100
  strength:
    name: {en: Strength, de: Stärke}
    short: {en: Str, de: St}
    text:
      en: "1 to 100. A check on it breaks out of a grapple."
      de: "1 bis 100. Ein Prüfwurf darauf befreit aus dem Handgemenge."
    least: 1
    most: 100
  damage_bonus:
    name: {en: Damage bonus, de: Schadensbonus}
    short: {en: Bon, de: SchB}
    text:
      en: "Added to the damage of every melee weapon."
      de: "Wird zum Schaden jeder Nahkampfwaffe addiert."
  shooting:
    name: {en: Shooting, de: Fernkampf}
    short: {en: Sht, de: Fern}
    text:
      en: "Added to a D20 for a shot; 20 or more hits."
      de: "Wird beim Schuss zum W20 addiert; ab 20 ist es ein Treffer."
  tactics:
    name: {en: Tactics, de: Kampftaktik}
    short: {en: Tac, de: Tak}
    text:
      en: "The party's best rolls for initiative. Anyone has at least +5."
      de: "Der Beste der Partei würfelt die Initiative. Jeder hat mindestens +5."
  magic:
    name: {en: Casting, de: Zaubern}
    short: {en: Mag, de: Zau}
    text:
      en: "Added to a D20 for a spell; 20 or more succeeds."
      de: "Wird beim Zaubern zum W20 addiert; ab 20 gelingt der Zauber."
  mental:
    name: {en: Mental resistance, de: Psychische Resistenz}
    short: {en: Men, de: psy}
    text:
      en: "Against spells on the mind."
      de: "Gegen Zauber auf den Geist."
  bodily:
    name: {en: Bodily resistance, de: Physische Resistenz}
    short: {en: Bod, de: phs}
    text:
      en: "Against spells on the body."
      de: "Gegen Zauber auf den Körper."
  physical:
    name: {en: Physical resistance, de: Physikalische Resistenz}
    short: {en: Phy, de: phk}
    text:
      en: "Against fire, frost and lightning."
      de: "Gegen Feuer, Frost und Blitz."

categories:
  hero: {en: Adventurers, de: Abenteurer}
  foe: {en: Foes, de: Gegner}

mix:
  adventurers: {name: {en: Adventurers, de: Abenteurer}, share: 100%, of: [hero]}
  foes: {name: {en: Foes, de: Gegner}, of: [foe]}

units:
  fighter:
    name: {en: Fighter, de: Kämpfer}
    plural: {en: Fighters, de: Kämpfer}
    text:
      en: "A blank sheet: give it a name and values of its own."
      de: "Ein leerer Bogen: Gib ihm einen Namen und eigene Werte."
    categories: [hero]
    points: 20
    usual_gear: [longsword, leather_armour]
    profile: {attack: 8, defence: 12, damage: 1d6+1, armour: 0, shield: 0, LP: 14, AP: 16,
              B: 12, agility: 50, strength: 50, damage_bonus: 0, shooting: 4, tactics: 5,
              magic: 0, mental: 11, bodily: 11, physical: 11}
    house: true
  warrior:
    name: {en: Warrior, de: Krieger}
    plural: {en: Warriors, de: Krieger}
    text:
      en: "Holds the line in mail."
      de: "Hält im Kettenhemd die Stellung."
    categories: [hero]
    points: 42
    profile: {attack: 11, defence: 14, damage: 1d6, armour: 0, shield: 0, LP: 17, AP: 26,
              B: 14, agility: 58, strength: 88, damage_bonus: 2, shooting: 5, tactics: 9,
              magic: 0, mental: 11, bodily: 14, physical: 12}
    gear: [longsword, dagger, chain_mail, large_shield]
    house: true
  mercenary:
    name: {en: Mercenary, de: Söldnerin}
    plural: {en: Mercenaries, de: Söldnerinnen}
    text:
      en: "At her best with a run-up."
      de: "Mit Anlauf am gefährlichsten."
    categories: [hero]
    points: 30
    profile: {attack: 10, defence: 13, damage: 1d6, armour: 0, shield: 0, LP: 16, AP: 22,
              B: 14, agility: 66, strength: 76, damage_bonus: 1, shooting: 6, tactics: 7,
              magic: 0, mental: 11, bodily: 13, physical: 12}
    gear: [long_spear, short_sword, leather_armour]
    house: true
  ranger:
    name: {en: Ranger, de: Waldläufer}
    plural: {en: Rangers, de: Waldläufer}
    text:
      en: "Shoots first and keeps away."
      de: "Schießt zuerst und hält Abstand."
    categories: [hero]
    points: 28
    profile: {attack: 8, defence: 13, damage: 1d6-1, armour: 0, shield: 0, LP: 14, AP: 19,
              B: 14, agility: 84, strength: 60, damage_bonus: 0, shooting: 11, tactics: 6,
              magic: 0, mental: 12, bodily: 12, physical: 14}
    gear: [longbow, hand_axe, leather_armour]
    house: true
  wizard:
    name: {en: Wizard, de: Magierin}
    plural: {en: Wizards, de: Magierinnen}
    text:
      en: "Pays for every spell with her stamina."
      de: "Bezahlt jeden Zauber mit ihrer Ausdauer."
    categories: [hero]
    points: 14
    profile: {attack: 5, defence: 12, damage: 1d6-2, armour: 0, shield: 0, LP: 12, AP: 20,
              B: 12, agility: 62, strength: 35, damage_bonus: 0, shooting: 4, tactics: 5,
              magic: 14, mental: 16, bodily: 13, physical: 14}
    gear: [staff, fire_lance, sleep, thunderbolt]
    house: true
  healer:
    name: {en: Healer, de: Heiler}
    plural: {en: Healers, de: Heiler}
    text:
      en: "Keeps the others on their feet."
      de: "Hält die anderen auf den Beinen."
    categories: [hero]
    points: 13
    profile: {attack: 7, defence: 12, damage: 1d6-1, armour: 0, shield: 0, LP: 14, AP: 18,
              B: 12, agility: 45, strength: 55, damage_bonus: 0, shooting: 4, tactics: 5,
              magic: 12, mental: 15, bodily: 15, physical: 12}
    gear: [mace, padded_armour, small_shield, heal_wounds, blessing]
    house: true
  goblin:
    name: {en: Goblin, de: Kobold}
    plural: {en: Goblins, de: Kobolde}
    text:
      en: "Quick, frail and never alone."
      de: "Flink, schwach und nie allein."
    categories: [foe]
    points: 8
    usual_size: 4
    profile: {attack: 6, defence: 11, damage: 1d6-1, armour: 0, shield: 0, LP: 7, AP: 7,
              B: 12, agility: 72, strength: 25, damage_bonus: 0, shooting: 5, tactics: 5,
              magic: 0, mental: 9, bodily: 10, physical: 12}
    gear: [sling]
    house: true
  bandit:
    name: {en: Bandit, de: Räuber}
    plural: {en: Bandits, de: Räuber}
    text:
      en: "Brave while the odds are good."
      de: "Mutig, solange es gut steht."
    categories: [foe]
    points: 14
    usual_size: 3
    profile: {attack: 7, defence: 11, damage: 1d6, armour: 0, shield: 0, LP: 12, AP: 11,
              B: 12, agility: 52, strength: 55, damage_bonus: 0, shooting: 6, tactics: 5,
              magic: 0, mental: 10, bodily: 11, physical: 11}
    gear: [mace, padded_armour]
    house: true
  orc:
    name: {en: Orc, de: Ork}
    plural: {en: Orcs, de: Orks}
    text:
      en: "Hits hard and does not think twice."
      de: "Schlägt hart zu und überlegt nicht lange."
    categories: [foe]
    points: 18
    usual_size: 3
    profile: {attack: 8, defence: 11, damage: 1d6, armour: 0, shield: 0, LP: 13, AP: 13,
              B: 12, agility: 48, strength: 75, damage_bonus: 1, shooting: 5, tactics: 5,
              magic: 0, mental: 10, bodily: 13, physical: 11}
    gear: [longsword, leather_armour, small_shield]
    house: true
  orc_archer:
    name: {en: Orc archer, de: Orkschütze}
    plural: {en: Orc archers, de: Orkschützen}
    text:
      en: "Stays behind the others."
      de: "Bleibt hinter den anderen."
    categories: [foe]
    points: 14
    usual_size: 2
    profile: {attack: 6, defence: 11, damage: 1d6-1, armour: 0, shield: 0, LP: 11, AP: 11,
              B: 12, agility: 56, strength: 60, damage_bonus: 0, shooting: 8, tactics: 5,
              magic: 0, mental: 10, bodily: 12, physical: 11}
    gear: [shortbow, padded_armour]
    house: true
  shaman:
    name: {en: Shaman, de: Schamane}
    plural: {en: Shamans, de: Schamanen}
    text:
      en: "Curses from the back."
      de: "Schleudert seine Flüche aus der hinteren Reihe."
    categories: [foe]
    points: 11
    profile: {attack: 5, defence: 11, damage: 1d6-1, armour: 0, shield: 0, LP: 11, AP: 16,
              B: 12, agility: 54, strength: 45, damage_bonus: 0, shooting: 4, tactics: 6,
              magic: 11, mental: 14, bodily: 13, physical: 12}
    gear: [staff, wither, terror]
    house: true
  wolf:
    name: {en: Wolf, de: Wolf}
    plural: {en: Wolves, de: Wölfe}
    text:
      en: "Reaches the archers in one round."
      de: "Ist in einer Runde bei den Schützen."
    categories: [foe]
    points: 18
    usual_size: 2
    profile: {attack: 8, defence: 12, damage: 1d6, armour: 1, shield: 0, LP: 10, AP: 12,
              B: 20, agility: 80, strength: 50, damage_bonus: 0, shooting: 0, tactics: 5,
              magic: 0, mental: 9, bodily: 12, physical: 13}
    house: true
  ogre:
    name: {en: Ogre, de: Oger}
    plural: {en: Ogres, de: Oger}
    text:
      en: "A match for two adventurers."
      de: "Nimmt es mit zwei Abenteurern auf."
    categories: [foe]
    points: 64
    profile: {attack: 9, defence: 10, damage: 2d6+1, armour: 2, shield: 0, LP: 28, AP: 34,
              B: 14, agility: 25, strength: 100, damage_bonus: 2, shooting: 2, tactics: 5,
              magic: 0, mental: 8, bodily: 16, physical: 10}
    house: true

gear_groups:
  weapon: {name: {en: Main weapon, de: Hauptwaffe}, most: 1}
  sidearm: {name: {en: Sidearms, de: Zweitwaffen}}
  missile: {name: {en: Missile weapons, de: Fernkampfwaffen}}
  armour: {name: {en: Armour, de: Rüstung}, most: 1}
  shield: {name: {en: Shield, de: Schild}, most: 1}
  spell: {name: {en: Spells, de: Zauber}}

gear:
  staff:
    name: {en: Staff, de: Kampfstab}
    text:
      en: "Light, and allowed everywhere."
      de: "Leicht und überall erlaubt."
    group: weapon
    points: 0
    bonus: {damage: 1d6-1}
    effects: {weapon: {two_handed: true}}
    house: true
  mace:
    name: {en: Mace, de: Streitkolben}
    text:
      en: "Needs no edge and little care."
      de: "Braucht keine Schneide und wenig Pflege."
    group: weapon
    points: 1
    bonus: {damage: 1d6}
    effects: {weapon: {two_handed: false}}
    house: true
  longsword:
    name: {en: Longsword, de: Langschwert}
    text:
      en: "Leaves a hand for the shield."
      de: "Lässt eine Hand für den Schild frei."
    group: weapon
    points: 3
    bonus: {damage: 1d6+1}
    effects: {weapon: {two_handed: false}}
    house: true
  long_spear:
    name: {en: Long spear, de: Stoßspeer}
    text:
      en: "Two hands. Does more damage in a charge."
      de: "Zweihändig. Macht im Sturmangriff mehr Schaden."
    group: weapon
    points: 4
    bonus: {damage: 1d6+1}
    effects: {weapon: {two_handed: true, long: true}}
    house: true
  halberd:
    name: {en: Halberd, de: Hellebarde}
    text:
      en: "Two hands. Does more damage in a charge."
      de: "Zweihändig. Macht im Sturmangriff mehr Schaden."
    group: weapon
    points: 7
    requires: {strength: 60}
    bonus: {damage: 2d6}
    effects: {weapon: {two_handed: true, long: true}}
    house: true
  greatsword:
    name: {en: Greatsword, de: Bihänder}
    text:
      en: "Two hands, so no shield."
      de: "Zweihändig, also ohne Schild."
    group: weapon
    points: 8
    requires: {strength: 75}
    bonus: {damage: 2d6+1}
    effects: {weapon: {two_handed: true}}
    house: true
  dagger:
    name: {en: Dagger, de: Dolch}
    text:
      en: "1d6−1. Can be used in a grapple."
      de: "1W6−1. Auch im Handgemenge zu gebrauchen."
    group: sidearm
    points: 1
    effects: {weapon: {damage: 1d6-1, small: true}}
    house: true
  short_sword:
    name: {en: Short sword, de: Kurzschwert}
    text:
      en: "1d6."
      de: "1W6."
    group: sidearm
    points: 1
    effects: {weapon: {damage: 1d6}}
    house: true
  hand_axe:
    name: {en: Hand axe, de: Handaxt}
    text:
      en: "1d6+1, attack −1."
      de: "1W6+1, Angriff −1."
    group: sidearm
    points: 1
    effects: {weapon: {damage: 1d6+1, attack: -1}}
    house: true
  sling:
    name: {en: Sling, de: Schleuder}
    text:
      en: "1d6−1, range 12 squares, 10 shots."
      de: "1W6−1, Reichweite 12 Felder, 10 Schuss."
    group: missile
    points: 1
    effects: {weapon: {damage: 1d6-1, range: 12, shots: 10}}
    house: true
  shortbow:
    name: {en: Shortbow, de: Kurzbogen}
    text:
      en: "1d6, range 20 squares, 12 shots."
      de: "1W6, Reichweite 20 Felder, 12 Schuss."
    group: missile
    points: 3
    effects: {weapon: {damage: 1d6, range: 20, shots: 12, two_handed: true}}
    house: true
  longbow:
    name: {en: Longbow, de: Langbogen}
    text:
      en: "1d6+1, range 30 squares, 20 shots."
      de: "1W6+1, Reichweite 30 Felder, 20 Schuss."
    group: missile
    points: 5
    effects: {weapon: {damage: 1d6+1, range: 30, shots: 20, two_handed: true}}
    house: true
  crossbow:
    name: {en: Crossbow, de: Armbrust}
    text:
      en: "2d6−1, range 25 squares, 8 shots."
      de: "2W6−1, Reichweite 25 Felder, 8 Schuss."
    group: missile
    points: 6
    effects: {weapon: {damage: 2d6-1, range: 25, shots: 8, two_handed: true}}
    house: true
  padded_armour:
    name: {en: Padded armour, de: Textilrüstung}
    text:
      en: "Quilted cloth."
      de: "Gestepptes Tuch."
    group: armour
    points: 3
    bonus: {armour: 1}
    house: true
  leather_armour:
    name: {en: Leather armour, de: Lederrüstung}
    text:
      en: "Boiled and riveted."
      de: "Gehärtet und genietet."
    group: armour
    points: 6
    bonus: {armour: 2}
    house: true
  chain_mail:
    name: {en: Chain mail, de: Kettenrüstung}
    text:
      en: "Slows its wearer a little."
      de: "Macht etwas langsamer."
    group: armour
    points: 10
    requires: {strength: 40}
    bonus: {armour: 3, B: -2}
    house: true
  plate_armour:
    name: {en: Plate armour, de: Plattenrüstung}
    text:
      en: "Slow and nearly safe."
      de: "Langsam und beinahe sicher."
    group: armour
    points: 15
    requires: {strength: 65}
    bonus: {armour: 4, B: -4, agility: -20}
    house: true
  small_shield:
    name: {en: Small shield, de: Kleiner Schild}
    text:
      en: "No use beside a two-handed weapon."
      de: "Nutzlos neben einer zweihändigen Waffe."
    group: shield
    points: 1
    bonus: {shield: 1}
    house: true
  large_shield:
    name: {en: Large shield, de: Großer Schild}
    text:
      en: "No use beside a two-handed weapon."
      de: "Nutzlos neben einer zweihändigen Waffe."
    group: shield
    points: 3
    bonus: {shield: 2}
    house: true
  fire_lance:
    name: {en: Fire lance, de: Feuerlanze}
    text:
      en: "3 AP, range 12: 2d6 damage. Physical resistance leaves half, as AP."
      de: "3 AP, Reichweite 12: 2W6 Schaden. Bei gelungener physikalischer Resistenz nur die Hälfte, als AP."
    group: spell
    points: 8
    requires: {magic: 1}
    effects:
      spell: {cost: 3, range: 12, resistance: physical, damage: 2d6, resisted: 50%}
    house: true
  thunderbolt:
    name: {en: Thunderbolt, de: Donnerkeil}
    text:
      en: "5 AP and amber (2 pieces), 2 rounds, range 20: 2d6+4 damage through any armour. Physical resistance leaves half, as AP."
      de: "5 AP und Bernstein (2 Stück), 2 Runden, Reichweite 20: 2W6+4 Schaden durch jede Rüstung. Bei gelungener physikalischer Resistenz nur die Hälfte, als AP."
    group: spell
    points: 8
    requires: {magic: 1}
    effects:
      spell: {cost: 5, materials: 2, rounds: 2, range: 20, resistance: physical, damage: 2d6+4,
              pierces: true, resisted: 50%}
    house: true
  wither:
    name: {en: Wither, de: Auszehrung}
    text:
      en: "2 AP, range 8: 1d6 damage through any armour, unless bodily resistance holds."
      de: "2 AP, Reichweite 8: 1W6 Schaden durch jede Rüstung, wenn der WW auf physische Resistenz misslingt."
    group: spell
    points: 5
    requires: {magic: 1}
    effects:
      spell: {cost: 2, range: 8, resistance: bodily, damage: 1d6, pierces: true}
    house: true
  sleep:
    name: {en: Sleep, de: Schlaf}
    text:
      en: "3 AP and poppy seed (3 pinches), range 10: asleep for 6 rounds or until hit, unless mental resistance holds."
      de: "3 AP und Mohn (3 Prisen), Reichweite 10: schläft 6 Runden oder bis zum nächsten Treffer, wenn der WW auf psychische Resistenz misslingt."
    group: spell
    points: 6
    requires: {magic: 1}
    effects:
      spell: {cost: 3, materials: 3, range: 10, resistance: mental, condition: asleep, lasts: 6}
    house: true
  terror:
    name: {en: Terror, de: Angst}
    text:
      en: "2 AP, range 10: attack −4 for 3 rounds, unless mental resistance holds."
      de: "2 AP, Reichweite 10: Angriff −4 für 3 Runden, wenn der WW auf psychische Resistenz misslingt."
    group: spell
    points: 3
    requires: {magic: 1}
    effects:
      spell: {cost: 2, range: 10, resistance: mental, condition: afraid, lasts: 3}
    house: true
  heal_wounds:
    name: {en: Heal wounds, de: Heilen von Wunden}
    text:
      en: "3 AP, by touch: gives back 1d6+2 LP and AP."
      de: "3 AP, Berührung: gibt 1W6+2 LP und AP zurück."
    group: spell
    points: 6
    requires: {magic: 1}
    effects:
      spell: {cost: 3, range: 1, friendly: true, heals: 1d6+2}
    house: true
  blessing:
    name: {en: Blessing, de: Segnen}
    text:
      en: "2 AP and holy water (3 vials), range 4: attack and defence +2 for 6 rounds."
      de: "2 AP und Weihwasser (3 Fläschchen), Reichweite 4: Angriff und Abwehr +2 für 6 Runden."
    group: spell
    points: 4
    requires: {magic: 1}
    effects:
      spell: {cost: 2, materials: 3, range: 4, friendly: true, condition: blessed, lasts: 6}
    house: true

rules:
  success: 20           # what a D20 and the skill must reach
  least_tactics: 5
  charge_squares: 6
  step_squares: 1       # the move that still allows an action of 10 seconds
  house:
    charge_damage: 3
    trip_attack: -4
    bare_hands: 1d6-3
    most_attackers: 8   # on one figure, in the odds' tactic
    most_rounds: 1000
    grid: [24, 14]
    conditions:
      exhausted:
        name: {en: Exhausted, de: Erschöpft}
        text:
          en: "At 0 AP: defenceless, half movement and no zone of control."
          de: "Bei 0 AP: wehrlos, halbe Bewegung und kein Kontrollbereich."
        defenceless: true
        unfit: true
        movement: 50%
      kneeling:
        name: {en: Kneeling, de: Kniend}
        text:
          en: "Melee attack and defence −2; shots at it −2. It only crawls."
          de: "Nahkampfangriff und Abwehr −2; Schüsse auf die Figur −2. Sie kann nur kriechen."
        melee: -2
        defence: -2
        shot_at: -2
        crawls: true
      prone:
        name: {en: Prone, de: Liegend}
        text:
          en: "Melee attack and defence −4; shots at it −4. It only crawls, and has no zone of control."
          de: "Nahkampfangriff und Abwehr −4; Schüsse auf die Figur −4. Sie kann nur kriechen und hat keinen Kontrollbereich."
        melee: -4
        defence: -4
        shot_at: -4
        crawls: true
        unfit: true
      grappling:
        name: {en: Grappling, de: Im Handgemenge}
        text:
          en: Cannot move, fights only its opponent, and is defenceless against all others.
          de: Kann sich nicht bewegen, kämpft nur gegen den Gegner und ist gegen alle anderen wehrlos.
        movement: 0%
        unfit: true
      dodging:
        name: {en: Dodging, de: Weicht aus}
        text:
          en: May defend against missiles this round.
          de: Darf in dieser Runde Geschosse abwehren.
      disengaged:
        name: {en: Disengaged, de: Gelöst}
        text:
          en: May leave the foes' zones of control with its next move.
          de: Darf mit der nächsten Bewegung die Kontrollbereiche der Gegner verlassen.
      covered:
        name: {en: Covered, de: Gedeckt}
        text:
          en: A comrade covers it, so it may walk away or flee unharmed.
          de: Ein Kamerad deckt die Figur, sie darf also unbehelligt weggehen oder fliehen.
      asleep:
        name: {en: Asleep, de: Schläft}
        text:
          en: Defenceless, and does nothing until it is hit or the spell ends.
          de: Wehrlos und untätig, bis ein Treffer sie weckt oder der Zauber endet.
        defenceless: true
        helpless: true
        unfit: true
        ends_when_hit: true
      surprised:
        name: {en: Caught unawares, de: Ahnungslos}
        text:
          en: Defenceless until it is hit.
          de: Wehrlos bis zum nächsten Treffer.
        defenceless: true
        unfit: true
        ends_when_hit: true
      afraid:
        name: {en: Afraid, de: Verängstigt}
        text: {en: Attack −4., de: Angriff −4.}
        attack: -4
      blessed:
        name: {en: Blessed, de: Gesegnet}
        text: {en: Attack and defence +2., de: Angriff und Abwehr +2.}
        attack: 2
        defence: 2
