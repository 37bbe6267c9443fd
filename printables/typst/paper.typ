// Where cards lie on a sheet. The grid is centred, so that it falls in the same place on both sides.

#let sheet-grid(paper) = {
  let (page-width, page-height) = paper.page.map(length => length * 1mm)
  let (width, height) = paper.card.map(length => length * 1mm)
  (
    page: (width: page-width, height: page-height),
    width: width,
    height: height,
    left: (page-width - paper.columns * width) / 2,
    top: (page-height - paper.rows * height) / 2,
  )
}

#let at(x, y, body) = place(top + left, dx: x, dy: y, body)

#let enlarged(paper, body) = scale(paper.scale * 100%, origin: top + left, body)
