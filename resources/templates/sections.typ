// The sections of a booklet: each a heading, and a text, a list or a table.
#import "/house.typ": *

#let sides(section) = range(section.columns.len()).map(at => {
  (l: left, c: center, r: right).at(section.align.at(at, default: "l"))
})

#let lengths(section) = section.columns.enumerate().map(((at, title)) => section.rows.fold(
  title.len() + 1,
  (most, row) => calc.max(most, row.at(at).len()),
))

// A row and its small print are one unbreakable cell, with the widths of the header.
#let annotated(section) = {
  let aligned = sides(section)
  let widths = lengths(section).enumerate().map(((at, length)) => {
    if at == 0 { 14fr } else if aligned.at(at) == left { 17fr } else {
      calc.clamp(length, 5, 30) * 0.65fr
    }
  })
  let size = if widths.len() > 12 { 0.85em } else { 1em }
  let laid-out(cells) = text(size, grid(columns: widths, align: aligned, column-gutter: 0.4em, ..cells))
  house-table(
    (laid-out(section.columns),),
    section.rows.zip(section.notes).map(((row, note)) => ({
      laid-out((text(weight: "semibold", row.first()), ..row.slice(1)))
      if note != "" { block(above: 0.45em, text(0.88em, fill: muted, emph(note))) }
    },)),
    columns: (1fr,),
  )
}

// Wordy columns share the room that the others leave. Without any, all share it by length.
#let widths(lengths) = {
  let is-wordy(length) = length > 30
  if lengths.len() > 12 { (auto,) * lengths.len() } else if lengths.any(is-wordy) {
    lengths.map(length => if is-wordy(length) { calc.min(length, 80) * 1fr } else { auto })
  } else { lengths.map(length => (length + 3) * 1fr) }
}

#let tabulated(section) = {
  let lengths = lengths(section)
  set text(if lengths.len() > 12 { 0.72em } else if lengths.len() > 6 { 0.85em } else { 1em })
  // A short table is not torn apart.
  let is-long = section.rows.len() > 14 or calc.max(..lengths) > 200
  block(breakable: is-long, house-table(
    section.columns, section.rows, columns: widths(lengths), align: sides(section),
  ))
}

#let sections(all) = for section in all {
  if section.title != "" { heading(level: section.level, section.title) }
  if section.text != "" {
    let leads-in = section.rows.len() + section.points.len() > 0
    block(sticky: leads-in, text(fill: muted, emph(section.text)))
  }
  if section.points.len() > 0 { list(marker: diamond(), ..section.points) }
  if section.notes.len() > 0 { annotated(section) } else if section.rows.len() > 0 {
    tabulated(section)
  }
}
