// A player's animal, or the discard pile's sign.

#import "../style.typ": svg

#let draw(face) = {
  let drawing = svg(face.drawing, width: 26mm, height: 26mm)
  let name = text(size: 34pt, upper(face.name.first()) + face.name.slice(1))
  if face.small { box(stack(dir: ltr, spacing: 3mm, drawing, box(height: 26mm, align(horizon, name)))) } else { drawing }
}
