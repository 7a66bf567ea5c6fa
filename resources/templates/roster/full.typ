// The full roster: every squad with its final values, then the ladder and the limits.
#import "parts.typ": *
#show: house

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
    line-of(squad.count, squad-title(squad), ..squad.values.map(value), squad.points)
    if details != none or squad.each != "" {
      grid(
        columns: (4.8em, 1fr, auto),
        none, text(0.92em, details), pad(left: 1em, text(0.85em, fill: muted, squad.each)),
      )
    }
  } else {
    grid(
      columns: (1fr, auto),
      column-gutter: 1em,
      squad.count + " × " + squad-title(squad),
      each(squad) + priced(squad),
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
  block(above: 0.7em, text(0.8em, fill: muted, {
    stat-legend
    if not lean and data.groups.any(group => group.squads.any(squad => squad.values.any(v => v.changed))) {
      " "; h(0.6em); emph(words.changed)
    }
  }))
}

#let flag = box(width: 0.6em, height: 0.8em, {
  place(line(angle: 90deg, length: 100%, stroke: 0.7pt + gold))
  place(polygon(fill: gold, (0pt, 0pt), (0.6em, 0.22em), (0pt, 0.44em)))
})

// The outlined part is open and the solid part filled. The flag is the next threshold.
#let bar(rank) = box(width: 100%, height: 0.6em, {
  let part(models) = calc.min(1, models / rank.contingent) * 100%
  place(horizon, line(length: 100%, stroke: (paint: muted, thickness: 0.5pt, dash: "dotted")))
  if rank.allowed > 0 { place(rect(width: part(rank.allowed), height: 100%, fill: white, stroke: 0.5pt + muted)) }
  if rank.used > 0 {
    place(horizon, rect(width: part(rank.used), height: if plain { 25% } else { 100% }, fill: accent))
  }
  if rank.goal != none { place(bottom, dx: part(rank.goal), scale(150%, origin: bottom + left, flag)) }
})

#let rank-row(rank) = {
  let filling = if rank.used > rank.allowed { text(fill: bad, strong(rank.filling)) } else { rank.filling }
  let fullness = {
    set block(spacing: 0.55em)
    grid(columns: (1fr, auto), column-gutter: 1em, text(weight: "bold", rank.name), filling)
    if rank.allowed > 0 { block(above: if rank.goal == none { 0.8em } else { 1.1em }, bar(rank)) }
    if rank.allowed + rank.used > 0 and rank.branches.len() > 0 {
      block(text(0.85em, fill: muted, rank.branches.join(" · ")))
    }
  }
  let opens = (("↓", rank.opened), (flag, rank.to_open), (none, rank.apart)).filter(it => it.last() != "")
  (fullness, text(0.92em, grid(columns: (1.2em, 1fr), row-gutter: 0.55em, ..opens.flatten())))
}

#let ladder = if data.ladder.ranks.len() > 0 {
  block(breakable: data.ladder.ranks.len() > 10, above: 1.8em, {
    heading(words.ladder)
    block(text(0.92em, fill: muted, data.ladder.rule))
    let width = 3 - data.columns
    set grid.cell(breakable: false)
    grid(
      columns: (1fr,) * width,
      inset: (x, _) => (y: 0.45em, left: if x == 0 { 0.5em } else { 2em }, right: 0.5em),
      stroke: (_, y) => if width == 2 or calc.even(y) { (top: hairline) },
      ..data.ladder.ranks.map(rank-row).flatten(),
    )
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
#player-and-event
#verdict
#if head.notes != "" { block(inset: (x: 0.5em), emph(head.notes)) }
#columns(data.columns, gutter: 7mm, { squads; house-values; ladder; limits; long-notes })
#appendix
