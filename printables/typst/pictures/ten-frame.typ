// Counters in frames of ten, filled along the top row first.

#import "../drawing.typ": cell, dot, pen, rule, tiled, wholes

#let draw(face) = {
  let (count,) = face.numbers
  tiled(face, 51, 21, 2, range(wholes(count, 10)).map(frame => {
    cell(0.5, 0.5, 50, 20, stroke: pen(0.6), radius: 1mm)
    rule((0.5, 10.5), (50.5, 10.5), 0.4)
    for column in range(1, 5) { rule((0.5 + 10 * column, 0.5), (0.5 + 10 * column, 20.5), 0.4) }
    for index in range(calc.min(10, count - 10 * frame)) {
      dot(5.5 + 10 * calc.rem(index, 5), 5.5 + 10 * calc.quo(index, 5), 3, fill: face.ink.counter)
    }
  }))
}
