// The back: an even mid-tone lattice with no border, so that a printer's drift between sides does not show.

// A whole number of tiles fits a card each way, so the pattern runs unbroken from one card to the next.
#let across = 7
#let down = 8

#let back(geometry, colour) = {
  let (width, height) = (geometry.width * 1mm, geometry.height * 1mm)
  let (ground, deep) = if colour { (rgb("#5fa8b8"), rgb("#2c7285")) } else { (luma(160), luma(110)) }
  let (x, y) = (width / across, height / down)
  let diamonds(share) = for column in range(across) {
    for row in range(down) {
      let (cx, cy) = ((column + 0.5) * x, (row + 0.5) * y)
      (
        curve.move((cx, cy - share * y)),
        curve.line((cx + share * x, cy)),
        curve.line((cx, cy + share * y)),
        curve.line((cx - share * x, cy)),
        curve.close(),
      )
    }
  }
  box(width: width, height: height, {
    // A little oversize, so that no hairline shows between neighbours.
    place(top + left, dx: -0.1mm, dy: -0.1mm, rect(width: width + 0.2mm, height: height + 0.2mm, fill: ground))
    place(top + left, curve(stroke: 0.35mm + white, ..diamonds(0.5)))
    place(top + left, curve(fill: deep, ..diamonds(0.16)))
    place(center + horizon, circle(radius: 12mm, fill: ground, stroke: 0.7mm + white))
    place(center + horizon, circle(radius: 10.3mm, stroke: 0.3mm + white))
    for offset in (-2.3mm, 2.3mm) {
      place(center + horizon, dy: offset, rect(width: 12mm, height: 2.2mm, radius: 1.1mm, fill: white))
    }
  })
}
