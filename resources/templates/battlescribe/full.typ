// The full roster: every unit with its profiles, then what several of them share.
#import "units.typ": *
#show: house.with(size: 9.5pt, margin: 15mm)

#let room = if data.columns == 1 { 56 } else { 27 }
#let unit-block(unit) = block(width: 100%, inset: (x: 0.4em, y: 0.65em), stroke: (bottom: hairline), {
  block(sticky: true, below: 0.65em, grid(
    columns: (1fr, auto), column-gutter: 1em,
    text(1.15em, unit-title(unit)), text(weight: "semibold", unit.costs),
  ))
  unit-body(unit, room)
})

#let group-bar(group) = block(
  width: 100%, above: 0.9em, below: 0pt, inset: (x: 0.4em, y: 0.45em), fill: accent-fill, sticky: true,
  stroke: if plain { (bottom: 0.8pt + black) },
  text(fill: on-accent, text(weight: "semibold", smallcaps(group.name)) + h(1fr) + group.total),
)

#title-block(head.title, subtitle: head.subtitle)
#player-and-event
#verdict
#if head.notes != "" { block(inset: (x: 0.5em), emph(head.notes)) }
#if data.forces.len() == 0 { emph(words.empty) }
#columns(data.columns, gutter: 7mm, for force in data.forces {
  heading(force.name)
  block(sticky: force.groups.len() > 0, {
    text(fill: muted, emph(force.origin) + h(1fr) + force.total)
    force-notes(force)
  })
  for group in force.groups {
    group-bar(group)
    for unit in group.units {
      if lean { lean-unit(unit) } else { block(spacing: 0pt, unbroken(unit-block(unit))) }
    }
  }
})
#shared
