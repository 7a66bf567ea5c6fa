// Unit cards to cut out along the dashed lines. Each has all of its unit's figures.
#import "units.typ": *
#show: house.with(margin: 11mm, size: if data.columns == 1 { 11pt } else { 9pt })

#let card(unit, group) = block(width: 100%, inset: 3mm, stroke: cutting-line, {
  set block(spacing: 0.55em)
  card-head(unit-title(unit), unit.costs)
  block(sticky: true, text(fill: muted, smallcaps(group.name)))
  unit-body(unit, if data.columns == 1 { 50 } else { 29 })
})

#block(below: 1em, text(1.4em, fill: accent, weight: "semibold", head.title))
#verdict
#if data.forces.len() == 0 { emph(words.empty) }
#let has-card(unit) = unit.profiles.len() > 0 or unit.keywords != "" or unit.notes != ""
#for unit in data.forces.map(force => force.groups.map(group => group.units)).flatten() {
  if not has-card(unit) {
    let parts = (unit-title(unit), unit.contents, unit.costs).filter(part => part != "")
    hanging(parts.join(" · "))
    mentions(unit.mentions)
  }
}
#columns(data.columns, gutter: if lean { 7mm } else { 0pt }, for force in data.forces {
  for group in force.groups {
    for unit in group.units.filter(has-card) {
      if lean { lean-unit(unit) } else { block(spacing: 0pt, unbroken(card(unit, group))) }
    }
  }
})
#if data.shared.len() > 0 { pagebreak(weak: true); shared }
