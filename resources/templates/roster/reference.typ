// The quick reference: the game's tables, and what its values mean.
#import "parts.typ": *
#let any-house = data.tables.any(it => it.house)
#show: house.with(footnote: if any-house { data.house_note }, margin: 13mm, size: 9.5pt)

#let longest(it, x) = calc.max(..(it.columns, ..it.rows).map(row => row.at(x, default: "").clusters().len()))
#let letters(it) = range(it.columns.len()).map(x => longest(it, x) + 1.5).sum()
#let is-prose(it, x) = it.rows.any(row => row.at(x, default: "").clusters().len() > 22)

#let reference-table(it) = block(width: 100%, breakable: it.rows.len() > 25, {
  heading(level: 2, it.title + dagger(it.house))
  let places = range(it.columns.len())
  let has-prose = places.any(x => is-prose(it, x))
  set text(if it.columns.len() > 14 { 0.85em } else { 1em })
  house-table(
    it.columns,
    it.rows.map(row => (strong(row.first()), ..row.slice(1))),
    columns: places.map(x => {
      if has-prose { if is-prose(it, x) { longest(it, x) * 1fr } else { auto } } else if x == 0 { auto } else { (longest(it, x) + 2) * 1fr }
    }),
    align: places.map(x => if x == 0 or is-prose(it, x) { left } else { center }),
    inset: (x: if it.columns.len() > 8 { 0.2em } else { 0.45em }, y: 0.3em),
  )
  if it.text != "" { block(above: 0.5em, text(9pt, fill: muted, it.text)) }
})

#title-block(words.reference, subtitle: data.game + " · " + head.title, size: 20pt)
#if not head.legal or head.remark != "" { verdict }

#if data.sequence.len() > 0 {
  heading(level: 2, words.sequence)
  callout(data.sequence.enumerate(start: 1).map(((number, step)) => {
    box(text(fill: accent, weight: "bold", str(number)) + h(0.4em) + step)
  }).join(" " + h(1.2em, weak: true)))
}

#let is-wide(it) = data.columns == 1 or letters(it) > 62
// The tables keep their order. Two narrow ones in a row stand side by side.
#let rows = data.tables.fold((), (rows, it) => {
  let joins = not is-wide(it) and rows.len() > 0 and rows.last().len() == 1 and not is-wide(rows.last().first())
  if joins { rows.slice(0, -1) + (rows.last() + (it,),) } else { rows + ((it,),) }
})
#for row in rows {
  let columns = (1fr,) * row.len()
  block(above: 1.2em, grid(columns: columns, column-gutter: 7mm, ..row.map(reference-table)))
}
#if data.values.terms.len() > 0 and data.appendix.len() == 0 { glossary(data.values) }
#appendix
#if data.appendix.len() > 0 { house-values }
