// The muster: the whole roster on one page, in type as large as that allows.
#import "/roster/parts.typ": *
#show: house.with(margin: 13mm)

#let unit-row(unit) = (
  {
    text(weight: "bold", unit.title)
    if unit.unit != "" { " " + text(fill: muted, emph(unit.unit)) }
    if unit.contents != "" { text(0.88em, " – " + unit.contents) }
  },
  unit.costs,
)
#let force-rows(force) = (
  table.cell(colspan: 2, fill: accent-fill, text(fill: on-accent, {
    text(weight: "semibold", force.name) + h(0.8em) + emph(force.origin)
    " " + h(1fr) + box(force.total)
  })),
  ..force.groups.map(group => (
    table.cell(colspan: 2, fill: band, group-head(group)),
    ..group.units.map(unit-row),
  )),
)

#on-one-page({
  title-block(head.title, subtitle: head.subtitle, size: 20pt)
  player-and-event
  verdict
  if data.forces.len() == 0 { emph(words.empty) } else {
    table(
      columns: (1fr, auto),
      align: (left, right),
      inset: (x: 0.55em, y: 0.38em),
      stroke: (_, _) => (bottom: hairline),
      ..data.forces.map(force-rows).flatten(),
    )
  }
  text(fill: muted, emph(data.condensed))
})
