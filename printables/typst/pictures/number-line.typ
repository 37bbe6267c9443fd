// A point on a line whose wholes are numbered and cut into equal steps.

#import "../drawing.typ": at, canvas, centred, dot, rule

#let draw(face) = {
  let (point, steps) = (..face.numbers, 1).slice(0, 2)
  // A whole number has no steps to count, so its line runs between fives and only those are numbered.
  let stride = if steps == 1 { 5 } else { 1 }
  let first = calc.floor(point / steps / stride) * stride
  let last = calc.ceil(point / steps / stride) * stride
  if calc.abs(point / steps) <= 3 * stride { (first, last) = (calc.min(first, 0), calc.max(last, 0)) }
  if first == last { last += stride }
  let x(step) = 4 + 44 * (step / steps - first) / (last - first)
  let ticks = (last - first) * steps
  canvas(52, 18, {
    rule((0.5, 8), (51.5, 8), 0.5)
    for step in range(first * steps, last * steps + 1) {
      let numbered = calc.rem(step, steps * stride) == 0
      let reach = if numbered { 3 } else { 1.8 }
      rule((x(step), 8 - reach), (x(step), 8 + reach), if numbered { 0.5 } else { calc.min(0.4, 14 / ticks) })
      if numbered { centred(x(step), 14.6, text(size: 17pt, str(calc.quo(step, steps)))) }
    }
    dot(x(point), 8, calc.min(1.4, 0.5 + 12 / ticks), fill: face.ink.red)
    at(x(point) - 1.8, 0.4, polygon(fill: face.ink.red, (0mm, 0mm), (3.6mm, 0mm), (1.8mm, 3.6mm)))
  })
}
