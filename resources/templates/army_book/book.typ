// A ruleset as a book: chapters of sections, each a list of points or a table.
#import "/house.typ": *
#show: house.with(footnote: data.footnote)

#let sides = (l: left, c: center, r: right)

#let longest(section, at) = section.lines.fold(
  section.header.at(at).len() + 1,
  (most, line) => calc.max(most, line.cells.at(at).len()),
)

// A row and its small print are one unbreakable cell, with the widths of the header.
#let annotated(section) = {
  let aligned = section.align.clusters().map(side => sides.at(side))
  let widths = aligned.enumerate().map(((at, side)) => {
    if at == 0 { 14fr } else if side == left { 17fr } else {
      calc.clamp(longest(section, at), 5, 30) * 0.65fr
    }
  })
  let laid-out(cells) = grid(columns: widths, align: aligned, column-gutter: 0.4em, ..cells)
  house-table(
    (laid-out(section.header),),
    section.lines.map(line => ({
      laid-out((text(weight: "semibold", line.cells.first()), ..line.cells.slice(1)))
      if line.note != "" { block(above: 0.45em, text(0.88em, fill: muted, emph(line.note))) }
    },)),
    columns: (1fr,),
  )
}

#let tabulated(section) = {
  let aligned = section.align.clusters().map(side => sides.at(side))
  let count = section.header.len()
  // The column with the longest text takes the spare room; a table of numbers shares it.
  let lengths = range(count).map(at => longest(section, at))
  let widest = lengths.position(length => length == calc.max(..lengths))
  let widths = if aligned.slice(1).all(side => side == center) {
    (auto, ..(if count > 12 { auto } else { 1fr },) * (count - 1))
  } else { range(count).map(at => if at == widest { 1fr } else { auto }) }
  set text(if count > 12 { 7.2pt } else { 1em })
  block(breakable: section.lines.len() > 14, house-table(
    section.header, section.lines.map(line => line.cells), columns: widths, align: aligned,
  ))
}

#title-block(sheet.title, subtitle: data.text)

#if data.chapters.map(chapter => chapter.sections.len()).sum(default: 0) > 15 {
  set text(0.95em)
  pad(x: 25%, outline(title: none, depth: 1))
}

#for chapter in data.chapters {
  heading(level: 1, chapter.title)
  if chapter.text != "" { block(sticky: true, emph(chapter.text)) }
  for section in chapter.sections {
    if section.title != "" { heading(level: 2, section.title) }
    if section.text != "" { block(sticky: true, text(0.92em, fill: muted, section.text)) }
    if section.points.len() > 0 { list(marker: diamond(), ..section.points) }
    if section.lines.any(line => line.note != "") or section.align.ends-with("r") {
      annotated(section)
    } else if section.lines.len() > 0 { tabulated(section) }
  }
}
