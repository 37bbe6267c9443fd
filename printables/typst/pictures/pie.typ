// Equal slices of a circle, with as many circles as the fraction needs.

#import "../drawing.typ": at, dot, pen, rule, tiled, wholes

#let radius = 12
#let middle = 12.5

#let draw(face) = {
  let (shaded, slices) = face.numbers
  let rim(turns) = (middle + radius * calc.sin(turns * 360deg), middle - radius * calc.cos(turns * 360deg))
  tiled(face, 25, 25, 2, range(wholes(shaded, slices)).map(whole => {
    let share = calc.min(slices, shaded - whole * slices) / slices
    let edge = ((middle, middle), ..range(121).map(step => rim(share * step / 120)))
    at(0, 0, polygon(fill: face.ink.area, ..edge.map(point => point.map(length => length * 1mm))))
    if slices > 1 {
      for slice in range(slices) { rule((middle, middle), rim(slice / slices), calc.min(0.35, 5 / slices)) }
    }
    dot(middle, middle, radius, stroke: pen(0.5))
  }))
}
