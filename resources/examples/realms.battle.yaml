format: heerbann-battle/1
name: The Pass of Hadewald
ruleset: realms
notes: Foot stops riders, riders run down shooters, shooters thin out foot. Try archers for the chariots.
attacker:
  name: Army of the Meridian Sun
  people: meridian
  squads:
  - {unit: general, name: Marshal Aurelia}
  - {unit: chariot, count: 3, name: Wheels of Noon}
  - {unit: infantry, count: 6}
  - {unit: archers, count: 5}
  - {unit: healer}
defender:
  name: Guard of the Pass
  people: hadewald
  squads:
  - {unit: general}
  - {unit: heavy_axemen, count: 5}
  - {unit: infantry, count: 4}
  - {unit: archers, count: 4}
