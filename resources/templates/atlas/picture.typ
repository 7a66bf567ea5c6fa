// A map from the files that desktop/sheets/atlas/pdf_picture.py makes.

// Its height over its width.
#let map-slope(name) = {
  let (across, down) = json("/" + name + ".json").size
  down / across
}

#let in-layers(below, above, places, symbols, pixel, size, alt) = {
  let pages = bytes(symbols.pdf)
  let symbol(page, side) = image(pages, format: "pdf", page: page, width: side, height: side)
  block(..size, clip: true, breakable: false, {
    pdf.artifact({
      place(top + left, image(below, ..size))
      for (page, x, y, side) in places {
        place(top + left, dx: x * pixel, dy: y * pixel, symbol(page, side * pixel))
      }
    })
    place(top + left, image(above, ..size, alt: alt))
  })
}

#let as-one(below, above, places, symbols) = {
  let uses = places.map(((page, x, y, side)) => {
    let matrix = (side / symbols.side, 0, 0, side / symbols.side, x, y).map(json.encode).join(" ")
    "<use href='#page-" + str(page) + "' transform='matrix(" + matrix + ")'/>"
  })
  let upper = read(above)
  let upper = upper.slice(upper.position(">") + 1)
  bytes(read(below).trim("</svg>", at: end) + symbols.svg + uses.join() + upper)
}

#let map-picture(name, width, alt: none) = {
  let (below, above) = ("/" + name + "-below.svg", "/" + name + "-above.svg")
  let (plan, symbols) = (json("/" + name + ".json"), json("/" + name + "-symbols.json"))
  let pixel = width / plan.size.first()
  let size = (width: width, height: plan.size.last() * pixel)
  // As dots, each layer would take a page's memory, and a PDF's thin lines would come out too bold.
  if json("/sheet.json").is_pdf {
    in-layers(below, above, plan.places, symbols, pixel, size, alt)
  } else {
    image(as-one(below, above, plan.places, symbols), format: "svg", ..size)
  }
}
