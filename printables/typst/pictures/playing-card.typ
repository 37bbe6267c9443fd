// A rank and a suit, with pips to count from ace to ten and a crown for the court.

#import "../drawing.typ": canvas, cell, centred
#import "../style.typ": svg

#let suits = (
  hearts: "M12 22C8 17 1.5 13 1.5 7.5a5.3 5.3 0 0 1 10.5-1a5.3 5.3 0 0 1 10.5 1C22.5 13 16 17 12 22z",
  diamonds: "M12 1q4 6 9 11q-5 5-9 11q-4-6-9-11q5-5 9-11z",
  spades: "M12 1C8 6 2 9 2 14a4.7 4.7 0 0 0 9 2q0 4-3 7h8q-3-3-3-7a4.7 4.7 0 0 0 9-2c0-5-6-8-10-13z",
  clubs: "M9.3 10.3a5 5 0 1 1 5.4 0A5 5 0 1 1 13 16q0 4 3 7H8q3-3 3-7a5 5 0 1 1-1.7-5.7z",
)
#let crowns = (
  "M3 19Q2 8 13 8q8 0 8 11zM2 19h20v2H2zM14 8q1-6 8-6q0 5-8 6",
  "M5 19L2 9l5 4l1.5-7L12 12l3.5-6l1.5 7l5-4l-3 10zM5 19h14v2H5z",
  "M5 19C-1 10 7 6 12 11c5-5 13-1 7 8zM5 19h14v2H5zM12 19V2M9.5 4.5h5",
)
// Wide rows, because a square block of dark pips looks like a code from afar.
#let pip-rows = ((1,), (2,), (3,), (2, 2), (2, 3), (3, 3), (3, 4), (4, 4), (4, 5), (5, 5))

#let shape(outline, size, fill, stroke) = svg(
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'><path stroke-linejoin='round' stroke-width='1.1' d='"
    + outline + "' fill='" + fill.to-hex() + "' stroke='" + stroke.to-hex() + "'/></svg>",
  width: size * 1mm,
  height: size * 1mm,
)

#let draw(face) = {
  let (rank,) = face.numbers
  let red = face.name in ("hearts", "diamonds")
  let ink = if red { face.ink.red } else { black }
  // Without colour, the red suits are hollow.
  let pip(size) = shape(suits.at(face.name), size, if red and not face.colour { white } else { ink }, ink)
  let index(x) = {
    let label = ("1": "A", "11": "J", "12": "Q", "13": "K").at(str(rank), default: str(rank))
    centred(x, 13, text(size: if rank in (10, 12) { 52pt } else { 62pt }, fill: ink, tracking: -2pt, label))
    if rank in (6, 9) { cell(x - 4.5, 23, 9, 1.1, radius: 0.55mm, fill: ink) }
  }
  if face.small {
    return canvas(35, 22, place(dy: -2.5mm, canvas(35, 26, index(8.5) + centred(27, 13, pip(15)))))
  }
  canvas(51, 26, {
    index(10.5)
    if rank > 10 {
      centred(36, 7.5, shape(crowns.at(rank - 11), 16, face.ink.area, black))
      centred(36, 20.5, pip(10))
    } else {
      let rows = pip-rows.at(rank - 1)
      let step = calc.min(15, 21 / rows.len(), 30 / calc.max(..rows))
      for (row, count) in rows.enumerate() {
        for column in range(count) {
          centred(36 + step * (column - (count - 1) / 2), 13 + step * (row - (rows.len() - 1) / 2), pip(0.8 * step))
        }
      }
    }
  })
}
