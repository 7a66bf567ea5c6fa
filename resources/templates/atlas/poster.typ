// A key to the sheets, then the sheets of a poster. The lengths in `data` are millimetres.
#import "/house.typ": *
#import "/atlas/key.typ": key-pages
#import "/atlas/picture.typ": map-picture
#show: house.with(landscape: data.page.at(0) > data.page.at(1))

#let (columns, rows) = data.grid
#let (margin, overlap) = (data.margin * 1mm, data.overlap * 1mm)

#let key(room) = {
  let unit = calc.min(room.width / data.width, room.height / data.height)
  box(width: data.width * unit, height: data.height * unit, {
    image("/key.svg", width: 100%, height: 100%, fit: "stretch")
    for tile in data.tiles {
      let (width, height) = (tile.width * unit, tile.height * unit)
      let size = calc.min(15pt, width / 3.5, height / 3)
      place(top + left, dx: tile.left * unit, dy: tile.top * unit, rect(
        width: width, height: height, stroke: 0.7pt + accent, inset: 0pt,
        align(center + horizon, box(
          fill: white, stroke: 0.5pt + accent, radius: size / 4, inset: size / 3,
          text(size, fill: accent, weight: "bold", tile.name),
        )),
      ))
    }
  })
}

#title-block(shortened(sheet.title, 120), subtitle: data.subtitle)
#enum(..data.steps)
#block(width: 100%, height: 1fr, above: 1.2em, layout(room => align(center, key(room))))

#set page(margin: 0pt, header: none, footer: none)
#let solid = 0.5pt + black
#let dotted = (thickness: 0.7pt, paint: black, dash: "dotted")

#for tile in data.tiles {
  let (width, height) = (tile.width * 1mm, tile.height * 1mm)
  // Marks stand in the margin, at both ends of the line that they mean.
  let upright(x, stroke) = for y in (-7mm, height + 1mm) {
    place(dx: margin + x, dy: margin + y, line(angle: 90deg, length: 6mm, stroke: stroke))
  }
  let level(y, stroke) = for x in (-7mm, width + 1mm) {
    place(dx: margin + x, dy: margin + y, line(length: 6mm, stroke: stroke))
  }
  pagebreak(weak: true)
  place(dx: margin, dy: margin, map-picture(tile.name, width))
  upright(0mm, solid)
  level(0mm, solid)
  if tile.column + 1 < columns { upright(width - overlap, dotted) } else { upright(width, solid) }
  if tile.row + 1 < rows { level(height - overlap, dotted) } else { level(height, solid) }
  place(dx: margin + 3mm, dy: margin + height + 2mm, text(9pt)[
    #strong(tile.name) #h(1em) #text(fill: muted, emph(shortened(sheet.title, 50))) #h(1em) #mark
  ])
}
#key-pages(data.key, data.page, sheet.mark)
