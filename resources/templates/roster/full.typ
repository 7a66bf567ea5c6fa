// The full roster: every squad with its final values, then the ladder and the limits.
#import "parts.typ": *
#show: house.with(footnote: head.house_note)

#let stat-widths = data.stats.map(stat-width)
// Values stand in columns beside the name if they leave it enough room, else below it.
#let in-columns = not lean and data.columns == 1 and stat-widths.sum(default: 0) <= 27
#let tracks = (4em, 1fr, ..stat-widths.map(width => width * 1em), 4.6em)
#let line-of(..cells) = grid(
  columns: tracks,
  align: (right, left, ..stat-widths.map(_ => center), right),
  inset: (x, _) => (left: if x == 1 { 0.8em } else { 0pt }),
  ..cells,
)

#let squad-block(squad) = {
  if lean { return lean-squad(squad) }
  let details = squad-details(squad)
  set block(spacing: 0.5em)
  if in-columns {
    line-of(squad.count, squad-title(squad), ..squad.values.map(value), points(squad))
    if details != none { pad(left: 4.8em, right: 4.6em, text(0.92em, details)) }
  } else {
    grid(
      columns: (1fr, auto),
      column-gutter: 1em,
      squad.count + " × " + squad-title(squad),
      priced(squad),
    )
    stat-strip(squad, if data.columns == 1 { 48 } else { 23 })
    if details != none { block(text(0.92em, details)) }
  }
}

#let group-rows(group) = (
  grid.header(level: 2, grid.cell(inset: (top: 0.95em, bottom: 0.35em), stroke: (bottom: 0.6pt + gold), {
    text(1.15em, fill: accent, weight: "semibold", smallcaps(group.name))
    h(1fr)
    text(0.9em, fill: muted, group.total)
  })),
  ..group.squads.map(squad => grid.cell(breakable: false, squad-block(squad))),
)

#let squads = if data.groups.len() == 0 { emph(words.empty) } else {
  let header = grid.header(grid.cell(
    fill: accent-fill,
    stroke: (bottom: if plain { 0.8pt + black }),
    text(fill: on-accent, weight: "semibold", line-of(
      words.models, words.squad, ..data.stats.map(stat => stat.heading), words.points,
    )),
  ))
  grid(
    columns: 1fr,
    inset: (x: 0.5em, y: 0.5em),
    stroke: (bottom: hairline),
    ..if in-columns { (header,) },
    ..data.groups.map(group-rows).flatten(),
  )
  let legend = data.stats.filter(stat => stat.name != stat.heading)
  block(above: 0.7em, text(0.8em, fill: muted, {
    legend.map(stat => box(strong(stat.heading) + " " + stat.name)).join(" · ")
    if not lean and data.groups.any(group => group.squads.any(squad => squad.values.any(v => v.changed))) {
      " "; h(0.6em); emph(words.changed)
    }
  }))
}

// The whole bar is the contingent; its outlined part is open; the solid part is used.
#let bar(row) = box(width: 100%, height: 0.7em, {
  let part(models) = calc.min(1, models / row.contingent) * 100%
  let over = row.used > row.allowed
  place(horizon, line(length: 100%, stroke: (paint: muted, thickness: 0.5pt, dash: "dotted")))
  if row.allowed > 0 { place(rect(width: part(row.allowed), height: 100%, fill: white, stroke: 0.5pt + muted)) }
  if row.used > 0 {
    let colour = if over { bad } else if row.chosen { accent } else { gold }
    place(horizon, rect(width: part(row.used), height: if plain { 25% } else { 100% }, fill: colour))
  }
})

#let ladder = if data.ladder.len() > 0 {
  block(breakable: data.ladder.len() > 30, above: 1.8em, {
    heading(words.ladder)
    grid(
      columns: (auto, auto, 1fr, auto, auto),
      align: (left, left, horizon, right, left),
      inset: (x: 0.45em, y: 0.3em),
      stroke: (_, y) => if y > 0 and data.ladder.at(y).rank != "" { (top: hairline) },
      ..data.ladder.map(row => (
        text(weight: "semibold", row.rank),
        if row.chosen { row.branch } else { text(fill: muted, emph(row.branch)) },
        bar(row),
        row.figures,
        if row.used > row.allowed { text(fill: bad, strong(row.state)) } else { text(fill: muted, emph(row.state)) },
      )).flatten(),
    )
    text(0.8em, fill: muted, words.bars)
  })
}

#let limits = if data.limits.len() > 0 {
  show: block.with(breakable: data.limits.len() > 12, above: 1.4em)
  heading(words.limits)
  set grid.cell(breakable: false)
  grid(
    columns: (1fr, auto, auto),
    align: (left, right, left),
    inset: (x: 0.45em, y: 0.3em),
    ..data.limits.map(limit => (
      text(weight: "semibold", limit.subject) + ": " + limit.rule,
      limit.counter,
      text(fill: bad, strong(limit.state)),
    )).flatten(),
  )
}

#title-block(head.title, subtitle: head.subtitle)
#verdict
#if head.notes != "" { block(inset: (x: 0.5em), emph(head.notes)) }
#columns(data.columns, gutter: 7mm, { squads; ladder; limits; long-notes })
#appendix
