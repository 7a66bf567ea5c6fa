// A map from the files that desktop/sheets/atlas/pdf_picture.py makes.

// Its height over its width.
#let map-slope(name) = {
  let (across, down) = json("/" + name + ".json").size
  down / across
}

#let map-picture(name, width, alt: none) = {
  let plan = json("/" + name + ".json")
  let pixel = width / plan.size.first()
  let symbols = bytes(json("/" + name + "-symbols.json"))
  let symbol(page, side) = image(symbols, format: "pdf", page: page, width: side * pixel, height: side * pixel)
  let size = (width: width, height: plan.size.last() * pixel)
  block(..size, clip: true, breakable: false, {
    pdf.artifact({
      place(top + left, image("/" + name + "-below.svg", ..size))
      for (page, x, y, side) in plan.places {
        place(top + left, dx: x * pixel, dy: y * pixel, symbol(page, side))
      }
    })
    place(top + left, image("/" + name + "-above.svg", ..size, alt: alt))
  })
}
