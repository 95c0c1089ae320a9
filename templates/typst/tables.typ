#import "style.typ": *

#let plain(look, part, cells) = block(radius: (top: 2mm), clip: true, {
  // Columns share the spare room evenly, unless a long cell must wrap.
  let widths = range(part.header.len()).map(x => calc.max(
    ..(part.header, ..part.rows).map(row => measure(strong(rich(row.at(x)))).width + 1.5 * look.em),
  ))
  let spare = look.width - widths.sum()
  table(
    columns: widths.map(width => if spare >= 0pt {
      width + spare / widths.len()
    } else if width < calc.max(..widths) { auto } else { 1fr }),
    align: left + horizon,
    inset: (x: 0.65em, y: 8.5 * look.unit),
    stroke: none,
    fill: (_, y) => if y == 0 { colour.deep } else if calc.even(y) { colour.tint },
    ..cells,
    table.hline(stroke: 1.5pt + colour.deep),
  )
})

#let matrix(look, part, cells) = {
  let side = calc.min(2.6 * look.em, look.width / (part.header.len() + 0.5))
  set text(calc.min(look.em, 0.52 * side), weight: 800)
  align(center, table(
    columns: (auto, ..(side,) * (part.header.len() - 1)),
    align: center + horizon,
    inset: (x, _) => (x: if x == 0 { 0.5em } else { 0pt }, y: 8 * look.unit),
    stroke: 1.2pt + white,
    fill: (x, y) => if x == 0 or y == 0 {
      colour.deep
    } else if part.rows.at(y - 1).at(x).any(span => span.text != "") {
      colour.gold
    } else { colour.tint },
    ..cells,
  ))
}

#let form(look, part, cells) = table(
  // Names go first, and need the most room.
  columns: (1.8fr, ..(1fr,) * (part.header.len() - 1)),
  rows: (auto, 50 * look.unit),
  align: (x, _) => horizon + if x == 0 { left } else { center },
  inset: (x, _) => (x: if x == 0 { 0.6em } else { 0.1em }, y: 0.55em),
  stroke: 0.6pt + colour.muted,
  fill: (x, y) => if y == 0 { colour.deep } else if x == 0 { colour.tint },
  ..cells,
)

#let captioned-table(look, part) = {
  let inverted(cell) = text(white, weight: 700, rich(cell, accent: white))
  let row-header(cell) = if part.look == "matrix" { inverted(cell) } else {
    text(colour.deep, weight: 700, rich(cell))
  }
  let cells = (
    table.header(..part.header.map(inverted)),
    ..part.rows.map(((first, ..rest)) => (row-header(first), ..rest.map(rich))).flatten(),
  )
  let style = (plain: plain, matrix: matrix, form: form).at(part.look)
  if part.caption != "" {
    let side = if part.look == "matrix" { center } else { left }
    block(width: 100%, below: 0.5em, sticky: true, align(side, par(heavy(part.caption))))
  }
  context style(look, part, cells)
}
