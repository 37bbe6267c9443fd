// The card that has no partner.

#import "../style.typ": svg

#let portrait = read("old-maid.svg")

#let draw(face) = {
  let drawing = svg(portrait.replace("silver", face.ink.area.to-hex()), width: 26mm, height: 26mm)
  box(stack(dir: ltr, spacing: 2mm, drawing, box(height: 26mm, align(horizon, stack(
    spacing: 2mm,
    text(size: 28pt)[Old],
    text(size: 28pt)[Maid],
  )))))
}
