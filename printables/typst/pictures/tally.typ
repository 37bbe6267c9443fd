// Tally marks, each fifth struck across the four before it.

#import "../drawing.typ": canvas, rule, tiled, wholes

#let draw(face) = {
  let (count,) = face.numbers
  let bundle(marks, height) = {
    for mark in range(calc.min(4, marks)) { rule((3 + 4 * mark, height - 17), (3 + 4 * mark, height - 1), 0.9) }
    if marks >= 5 { rule((0.5, height - 4), (17.5, height - 14), 0.9) }
  }
  if count < 5 {
    canvas(2 + 4 * calc.max(count, 1), 22, bundle(count, 20))
  } else {
    tiled(face, 18, 22, 3, range(wholes(count, 5)).map(index => bundle(count - 5 * index, 20)))
  }
}
