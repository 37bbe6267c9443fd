// The other side of a sheet: a page for one row of cards, a page for two, and so on.

#import "back.typ": back
#import "paper.typ": at, enlarged, sheet-grid
#import "style.typ": data

#let job = data()
#let grid = sheet-grid(job.paper)
#let columns = job.paper.columns
#let bleed = job.bleed * 1mm
#set page(..grid.page, margin: 0pt)

#for rows in range(1, job.paper.rows + 1) {
  pagebreak(weak: true)
  // The pattern runs on into a ring of imagined cards, trimmed to the bleed.
  let patterned = for row in range(-1, rows + 1) {
    for column in range(-1, columns + 1) {
      let card = enlarged(job.paper, back(job.geometry, job.colour))
      at(bleed + column * grid.width, bleed + row * grid.height, card)
    }
  }
  let size = (width: columns * grid.width + 2 * bleed, height: rows * grid.height + 2 * bleed)
  at(grid.left - bleed, grid.top - bleed, box(..size, clip: true, patterned))
}
