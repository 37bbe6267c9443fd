// Equal parts of a bar, with as many bars as the fraction needs.

#import "../drawing.typ": cell, pen, rule, tiled, wholes

#let draw(face) = {
  let (shaded, parts) = face.numbers
  // Hundredths and the like are too thin to count in one row, so they go in rows of ten.
  let columns = if parts > 20 and calc.rem(parts, 10) == 0 { 10 } else { parts }
  let rows = calc.quo(parts, columns)
  let (width, height) = if rows > 1 { (40, calc.max(12, 2.6 * rows)) } else { (50, 12) }
  let (across, down) = (width / columns, height / rows)
  tiled(face, width + 1, height + 1, 2, range(wholes(shaded, parts)).map(whole => {
    let here = calc.min(parts, shaded - whole * parts)
    let (full, rest) = (calc.quo(here, rows), calc.rem(here, rows))
    cell(0.5, 0.5, full * across, height, fill: face.ink.area)
    cell(0.5 + full * across, 0.5, across, rest * down, fill: face.ink.area)
    let weight = calc.min(0.35, 6 / parts + 0.1)
    for column in range(1, columns) { rule((0.5 + column * across, 0.5), (0.5 + column * across, 0.5 + height), weight) }
    for row in range(1, rows) { rule((0.5, 0.5 + row * down), (0.5 + width, 0.5 + row * down), weight) }
    cell(0.5, 0.5, width, height, stroke: pen(0.5))
  }))
}
