format: heerbann-roster/1
name: Host of the Rhine
ruleset: feudal
branches: {burghers: clergy, low: nobility, middle: clergy, high: nobility}
notes: The largest army that the ladder allows, 382 models.
squads:
- {unit: emperor, name: Emperor Otto, gear: [sword, kite_shield, great_helm, warhorse]}
- {unit: pontiff, gear: [starfall, revival]}
- {unit: duke, count: 20, name: Lords of the Palatinate, gear: [greatsword, plate_cuirass, plate_trousers]}
- {unit: cardinal, count: 2, gear: [lightning, relic], secret: [relic]}
- {unit: abbot, count: 40, name: Synod of Lorsch, gear: [holy_fire]}
- {unit: baron, count: 4, gear: [mace, kite_shield]}
- {unit: knight, count: 30, name: Riders of the Dawn, gear: [lance, shield, warhorse, wedge], notes: Keep them out of the forest.}
- {unit: knight, count: 30, name: Iron Guard, gear: [halberd, mail_shirt, mail_trousers]}
- {unit: priest, count: 6, gear: [healing]}
- {unit: mendicant, count: 80, name: Grey Brothers, gear: [club, prayer_of_courage]}
- {unit: burgher, count: 8, name: Guild of Mainz, gear: [crossbow, helmet]}
- {unit: soldier, count: 80, name: First Levy, gear: [spear, leather_cuirass, leather_trousers]}
- {unit: soldier, count: 40, name: Second Levy, gear: [axe]}
- {unit: soldier, count: 40, name: Bowmen of the Taunus, gear: [short_bow]}
