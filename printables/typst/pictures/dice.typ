// A die, or as many as it takes: sixes first, then what is left.

#import "../drawing.typ": cell, dot, pen, tiled, wholes

// Places on a three by three grid, counted along the rows.
#let pips = ((), (4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))

#let draw(face) = {
  let (count,) = face.numbers
  tiled(face, 25, 25, 2.5, range(wholes(count, 6)).map(die => {
    cell(0.5, 0.5, 24, 24, stroke: pen(0.5), radius: 5mm)
    for spot in pips.at(calc.min(6, count - 6 * die)) {
      dot(6 + 6.5 * calc.rem(spot, 3), 6 + 6.5 * calc.quo(spot, 3), 2.1, fill: face.ink.counter)
    }
  }))
}
