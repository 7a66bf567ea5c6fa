format: heerbann-roster/1
name: Host of the Deep Halls
ruleset: elements
people: dwarves
points_limit: 200
notes: Nobody dies until the ironguards and shield bearers are worn down to 1.
squads:
- {unit: levy, count: 8}
- {unit: shield_bearer, count: 4}
- {unit: ironguard, count: 5, name: Wardens of the Gate}
- {unit: crossbowman, count: 4}
- {unit: catapult, count: 2, name: Thunder and Rumble}
