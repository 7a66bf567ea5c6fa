format: heerbann-roster/1
name: Heer vom Königsstuhl
ruleset: guild.ruleset.yaml
people: humans
points_limit: 3000
armies: 2
council: 3
league: 4
branches: {burghers: clergy}
notes: 'Hold the ford.

  No: «parley».'
squads:
- {unit: emperor, name: 'no', gear: [sword, relic], secret: [relic], profile: {LP: 5, V: [9, 12]}}
- {unit: soldier, count: 160, name: '1066', gear: [spear], notes: 'Fed, not paid.'}
- {unit: ogre, count: 2, gear: [boulder]}
prices:
  units: {emperor: 100, soldier: 12.5, ogre: 45}
  gear: {sword: 5, relic: 8, spear: 1, boulder: 4}
