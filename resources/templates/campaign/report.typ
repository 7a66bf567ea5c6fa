#import "/house.typ": *
#show: house.with(footnote: shortened(data.subtitle, 70))

#title-block(sheet.title, subtitle: data.subtitle)

// As wide as the page, unless that would make it too tall for the first one.
#layout(page => {
  let map = image.with("/map.svg", alt: data.map_title)
  let is-tall = measure(map(width: page.width)).height > 170mm
  align(center, if is-tall { map(height: 170mm) } else { map(width: 100%) })
})

#if data.matters.len() > 0 { callout(list(..data.matters)) }

#for section in data.sections {
  heading(section.title)
  if section.rows.len() == 0 {
    text(fill: muted, emph(section.empty))
    continue
  }
  // The wordiest column takes the room that is left.
  let places = range(section.columns.len())
  let lengths = places.map(at => calc.max(..section.rows.map(row => row.at(at).len())))
  let wordiest = lengths.position(length => length == calc.max(..lengths))
  set text(size: if places.len() > 6 { 0.85em } else { 1em })
  house-table(
    section.columns,
    section.rows,
    columns: places.map(at => if at == wordiest and places.len() < 7 { 1fr } else { auto }),
    align: section.align.clusters().map(side => if side == "r" { right } else { left }),
  )
}
