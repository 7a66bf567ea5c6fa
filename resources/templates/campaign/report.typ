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
  // Wordy columns share the room that the others leave. Without any, all share it by length.
  let lengths = section.columns.enumerate().map(((at, title)) => calc.max(
    title.len(), ..section.rows.map(row => row.at(at).len()),
  ))
  let is-wordy(length) = length > 30
  set text(size: if lengths.len() > 6 { 0.85em } else { 1em })
  // A short table, such as the grid of treaties, is not torn apart.
  block(breakable: section.rows.len() > 8 or calc.max(..lengths) > 200, house-table(
    section.columns,
    section.rows,
    columns: if lengths.any(is-wordy) {
      lengths.map(length => if is-wordy(length) { calc.min(length, 80) * 1fr } else { auto })
    } else { lengths.map(length => (length + 3) * 1fr) },
    align: section.align.clusters().map(side => if side == "r" { right } else { left }),
  ))
}
