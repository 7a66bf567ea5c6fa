format: heerbann-roster/1
name: Army of the Meridian Sun
ruleset: realms
people: meridian
points_limit: 150
notes: Without the infantry and the healer, this army would march three provinces.
squads:
- {unit: general, name: Marshal Aurelia}
- {unit: chariot, count: 3, name: Wheels of Noon}
- {unit: cavalry, count: 2}
- {unit: infantry, count: 6, name: Harbour Watch}
- {unit: archers, count: 4}
- {unit: healer}
- {unit: spy}
