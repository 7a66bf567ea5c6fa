#import "/house.typ": *
#import "/sections.typ": sections
#show: house.with(footnote: shortened(data.subtitle, 70))

#title-block(sheet.title, subtitle: data.subtitle)

// As wide as the page, unless that would make it too tall for the first one.
#layout(page => {
  let map = image.with("/map.svg", alt: data.map_title)
  let is-tall = measure(map(width: page.width)).height > 170mm
  align(center, if is-tall { map(height: 170mm) } else { map(width: 100%) })
})

#block(above: 0.6em, text(0.85em, fill: muted, emph(data.map_key)))

#if data.matters.len() > 0 { callout(list(..data.matters)) }

#sections(data.sections)
