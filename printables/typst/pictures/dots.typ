// Loose counters: staggered while they can be seen at a glance, then in fives and tens for counting.

#import "../drawing.typ": canvas, cell, dot, pen

#let staggered = ((), (1,), (2,), (1, 2), (2, 2), (2, 3), (3, 3), (2, 3, 2), (3, 2, 3), (3, 3, 3), (3, 4, 3))

#let draw(face) = {
  let (count,) = face.numbers
  if count == 0 {
    return canvas(26, 26, cell(1, 1, 24, 24, radius: 12mm, stroke: pen(0.4) + (dash: "dashed")))
  }
  let across = if count <= 20 { 5 } else { 10 }
  let rows = if count < staggered.len() { staggered.at(count) } else {
    range(count).chunks(across).map(row => row.len())
  }
  let widest = calc.max(..rows)
  let spare(column) = if column >= 5 { 4 } else { 0 }
  let height = calc.max(rows.len(), if face.small { 2 } else { 2.6 })
  canvas(10 * widest + spare(widest - 1), 10 * height, for (row, length) in rows.enumerate() {
    let indent = if count < staggered.len() { (widest - length) / 2 } else { 0 }
    for column in range(length) {
      let y = row + (height - rows.len()) / 2
      dot(5 + 10 * (column + indent) + spare(column), 5 + 10 * y, 3, fill: face.ink.counter)
    }
  })
}
