// What the layouts of a BattleScribe roster share.
#import "/roster/parts.typ": *

#let styled(spans) = for (words, bold, italic, capitals) in spans {
  let shown = if capitals { smallcaps(words) } else { words }
  if italic { shown = emph(shown) }
  if bold { text(weight: "semibold", shown) } else { shown }
}

// Stays on one page, unless it is longer than that.
#let unbroken(body) = layout(size => block(
  width: 100%, breakable: measure(body, width: size.width).height > size.height, body,
))

#let label-of(words) = text(fill: muted, smallcaps(words)) + h(0.5em)
#let hanging(body) = par(hanging-indent: 1em, body)

// `room` is the width in ems. Where the columns would leave the names too little, they shrink.
#let profile-table(it, room) = {
  let widths = it.widths.map(letters => calc.max(2.3, 0.5 * letters + 0.9))
  if widths.sum() > 0.7 * room { widths = it.widths.map(letters => calc.max(1.4, 0.48 * letters + 0.5)) }
  let squeeze = calc.min(1, 0.78 * room / widths.sum())
  let cell(body) = text(calc.max(squeeze, 0.7) * 1em, body)
  let rows = it.rows.map(row => (
    table.hline(stroke: hairline),
    text(weight: "semibold", row.name),
    ..row.values.map(cell),
    ..if row.text.len() > 0 {
      (table.cell(
        colspan: widths.len() + 1, align: left, inset: (top: 0.12em, left: 1.4em),
        text(0.9em, styled(row.text)),
      ),)
    },
  ))
  table(
    columns: (1fr, ..widths.map(width => width * squeeze * 1em)),
    align: (left, ..widths.map(_ => center)),
    inset: (x, _) => (x: if x == 0 { 0.4em } else { 0.1em }, y: 0.3em),
    fill: (_, y) => if y == 0 { band },
    stroke: none,
    table.header(..(smallcaps(it.title), ..it.columns.map(cell)).map(text.with(0.88em, fill: muted))),
    ..rows.flatten(),
  )
}

#let paragraph(row) = hanging({
  if row.name != "" { text(weight: "bold", row.name) + h(0.5em) }
  styled(row.text)
})

#let mentions(all) = if all.len() > 0 {
  let listed(it) = emph(it.title + ": ") + it.names.map(each => each.name).join(", ")
  hanging(label-of(words.at_the_end) + all.map(listed).join(" · "))
}

#let unit-title(unit) = {
  text(weight: "bold", unit.title)
  if unit.unit != "" { " "; h(0.2em); text(weight: "regular", style: "italic", unit.unit) }
}

#let unit-body(unit, room) = {
  set block(spacing: 0.6em)
  set par(spacing: 0.6em, leading: 0.45em)
  for line in unit.lines {
    hanging(text(weight: "semibold", line.title) + if line.title != "" and line.gear != "" { ": " } + line.gear)
  }
  if unit.notes != "" { par(text(fill: accent, emph(unit.notes))) }
  set text(0.92em)
  for it in unit.profiles {
    if it.columns.len() > 0 { profile-table(it, room) } else {
      let title = if it.title == "" { words.rules } else { it.title }
      block(sticky: true, above: 0.8em, text(0.88em, label-of(title)))
      it.rows.map(paragraph).join()
    }
  }
  mentions(unit.mentions)
  if unit.keywords != "" { hanging(label-of(words.keywords) + unit.keywords) }
}

// One string for the whole unit, since each styled word and each cell is kept in memory.
#let lean-unit(unit) = {
  let filled(parts, between) = parts.filter(part => part not in ("", none)).join(between)
  let profile(it, row) = filled((
    row.name,
    it.columns.zip(row.values).map(pair => pair.join(" ")).join(", "),
    row.text.map(array.first).join(),
  ), " – ")
  let body = filled((
    filled((unit.unit, unit.costs, unit.contents), " · "),
    unit.notes,
    ..unit.profiles.map(it => it.rows.map(profile.with(it))).flatten(),
    ..unit.mentions.map(it => it.title + ": " + it.names.map(each => each.name).join(", ")),
    unit.keywords,
  ), "\n") + ""
  let is-long = body.len() + unit.title.len() > 2000 or body.split("\n").len() > 25
  block(breakable: is-long, spacing: 0.9em, strong(unit.title) + " " + body)
}

#let shared = if data.shared.len() > 0 {
  heading(words.shared)
  set text(0.92em)
  set par(leading: 0.45em)
  let tables = data.shared.filter(it => it.columns.len() > 0)
  for it in tables { block(breakable: it.rows.len() > 12, profile-table(it, 56)) }
  for it in data.shared.filter(it => it.columns.len() == 0) {
    heading(level: 2, it.title)
    for row in it.rows { block(spacing: 0.65em, paragraph(row)) }
  }
}

#let force-notes(force) = {
  if force.notes != "" { par(text(fill: accent, emph(force.notes))) }
  text(0.92em, mentions(force.mentions))
}
