// Base-ten blocks: thousand cubes, hundred flats, ten rods and unit cubes.

#import "../drawing.typ": at, canvas, cell, pen, rule

#let unit = 2.4
#let side = 10 * unit
#let gap = 1.6

#let block-of(columns, rows, ink) = {
  cell(0, 0, columns * unit, rows * unit, fill: ink.tint, stroke: pen(0.3))
  for column in range(1, columns) { rule((column * unit, 0), (column * unit, rows * unit), 0.12) }
  for row in range(1, rows) { rule((0, row * unit), (columns * unit, row * unit), 0.12) }
}

#let cube(ink) = {
  let depth = 6
  let corners = ((0, depth), (depth, 0), (side + depth, 0), (side + depth, side), (side, side + depth))
  at(0, 0, polygon(fill: ink.area, stroke: pen(0.3), ..corners.map(point => point.map(n => n * 1mm))))
  rule((side, depth), (side + depth, 0), 0.3)
  at(0, depth, canvas(side, side, block-of(10, 10, ink)))
}

#let draw(face) = {
  let digit(place) = calc.rem(calc.quo(face.numbers.first(), place), 10)
  let thousands = calc.quo(face.numbers.first(), 1000)
  let ones(count) = for index in range(count) {
    at(0, side - unit - index * (unit + gap), canvas(unit, unit, block-of(1, 1, face.ink)))
  }
  // Each piece is a width and a drawing.
  let pieces = (
    ((side + 6, at(0, -6, canvas(side + 6, side + 6, cube(face.ink)))),) * thousands
      + ((side, block-of(10, 10, face.ink)),) * digit(100)
      + ((unit, block-of(1, 10, face.ink)),) * digit(10)
      + range(digit(1)).chunks(5).map(column => (unit, ones(column.len())))
  )
  let above = if thousands > 0 { 6 } else { 0 }
  let row-height = side + above + gap
  let flowed(limit) = {
    let (x, y, width, placed) = (0, 0, unit, ())
    for (piece-width, drawing) in pieces {
      if x > 0 and x + piece-width > limit { (x, y) = (0, y + row-height) }
      placed.push(at(x + 0.2, y + above + 0.2, canvas(piece-width, side, drawing)))
      width = calc.max(width, x + piece-width)
      x += piece-width + gap
    }
    (width: width + 0.4, height: y + row-height - gap + 0.4, body: placed.join())
  }
  let best = range(60, 340, step: 20)
    .map(flowed)
    .sorted(key: way => calc.max(way.width / face.width, way.height / face.height))
    .first()
  canvas(best.width, best.height, best.body)
}
