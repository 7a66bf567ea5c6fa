format: heerbann-battle/1
name: The Battle of Sponheim
ruleset: feudal
kind: field
layout: 12
notes: You command the blue army against the computer, at about 3,000 points a side.
attacker:
  name: Host of the Rhine
  squads:
  - {unit: emperor, name: Emperor Otto, gear: [sword, kite_shield]}
  - {unit: soldier, count: 40, name: First Levy, gear: [spear, leather_cuirass]}
  - {unit: soldier, count: 40, name: Second Levy, gear: [axe]}
  - {unit: archer, count: 21, name: Taunus Bows, gear: [short_bow]}
  - {unit: guild_guard, count: 15, name: Guild of Mainz, gear: [halberd]}
  - {unit: knight, count: 11, name: Dawn Riders, gear: [lance, warhorse]}
  - {unit: abbot, count: 2, gear: [holy_fire]}
  - {unit: priest, gear: [healing]}
  - {unit: feudal_ballista}
defender:
  name: League of the Nahe
  computer: true
  squads:
  - {unit: emperor, name: King Rudolf, gear: [mace, kite_shield, relic], secret: [relic]}
  - {unit: soldier, count: 46, name: Town Levy, gear: [spear]}
  - {unit: soldier, count: 36, name: Vintners, gear: [axe]}
  - {unit: marksman, count: 18, name: Crossbows, gear: [crossbow]}
  - {unit: flagellant, count: 20, name: Flagellants, gear: [axe]}
  - {unit: squire, count: 15, name: Outriders, gear: [sword, horse]}
  - {unit: feudal_catapult}
  - {unit: templar, count: 10, name: Templars, gear: [mace, mail_shirt]}
  - {unit: abbot, count: 2, gear: [holy_fire]}
