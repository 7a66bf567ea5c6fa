#import "/house.typ": *
#import "/atlas/picture.typ": map-picture, map-slope
#import "/sections.typ": sections
#show: house.with(footnote: shortened(data.subtitle, 70))

#let opening = title-block(sheet.title, subtitle: data.subtitle)
#if data.has_arms {
  grid(columns: (21mm, 1fr, 21mm), image("/arms.svg", width: 19mm), opening)
} else { opening }

#let is-final = data.verdict != ""
#if is-final { align(center, block(below: 0.6em, text(22pt, fill: gold, weight: "bold", data.verdict))) }

// As wide as the page, unless that would make it too tall for the first one.
// The final standings belong on that page too.
#let tallest = if is-final { 115mm } else { 170mm }
#layout(page => {
  let width = calc.min(page.width, tallest / map-slope("map"))
  align(center, map-picture("map", width, alt: data.map_title))
})

#block(above: 0.6em, text(0.85em, fill: muted, emph(data.map_key)))

#if data.matters.len() > 0 { callout(list(..data.matters)) }

#sections(data.sections)

#if data.orders.len() > 0 {
  sections(data.orders.slice(0, 1))
  let (title, message) = data.example
  block(breakable: false, callout[#text(fill: accent, weight: "semibold", title) \ #message])
  set text(0.92em)
  sections(data.orders.slice(1))
}
