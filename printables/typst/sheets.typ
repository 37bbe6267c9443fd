// Cards edge to edge, so that one cut parts two of them.

#import "card.typ": fronts
#import "paper.typ": at, enlarged, sheet-grid
#import "style.typ": data, serif, shortened, soft, squeezed

#let job = data()
#let grid = sheet-grid(job.paper)
#let columns = job.paper.columns
#set page(..grid.page, margin: 0pt)

#let cut-lines(rows) = {
  let (right, bottom) = (grid.left + columns * grid.width, grid.top + rows * grid.height)
  // Faint across the cards, where a crooked cut would leave it showing. Dark in the margin, for a guillotine.
  let cut(start, length, angle) = {
    let piece(from, to, stroke) = at(..start, rotate(angle, origin: top + left, line(
      start: (from, 0pt),
      end: (to, 0pt),
      stroke: stroke,
    )))
    piece(0pt, length, 0.1mm + luma(190))
    piece(-6mm, -0.8mm, 0.2mm + black)
    piece(length + 0.8mm, length + 6mm, 0.2mm + black)
  }
  for column in range(columns + 1) { cut((grid.left + column * grid.width, grid.top), bottom - grid.top, 90deg) }
  for row in range(rows + 1) { cut((grid.left, grid.top + row * grid.height), right - grid.left, 0deg) }
}

// Up the side, since Letter paper leaves no room above or below.
#let margin-note(x, words) = at(x, grid.top + grid.height - 2mm, rotate(-90deg, origin: top + left, box(
  width: grid.height,
  squeezed(grid.height - 4mm, text(font: serif, size: 7.5pt, fill: soft, shortened(words, 160))),
)))

#let cards = fronts(job)
#let start = 0
#for (caption, count) in job.sheets {
  pagebreak(weak: true)
  cut-lines(calc.ceil(count / columns))
  for (index, card) in cards.slice(start, count: count).enumerate() {
    let (row, column) = (calc.quo(index, columns), calc.rem(index, columns))
    at(grid.left + column * grid.width, grid.top + row * grid.height, enlarged(job.paper, card))
  }
  margin-note(grid.left - 4mm, caption)
  margin-note(grid.left + columns * grid.width + 2mm, "Print at actual size, and cut along the lines.")
  start += count
}
