// The frames of a comic strip.

#import "style.typ": *

#let words(look, panel, number) = {
  // Only here are lines so short that a long word leaves a hole.
  set text(0.95em, hyphenate: look.width < 11 * look.em, costs: (hyphenation: 1500%))
  if panel.title == "" {
    let mark = if number != none {
      inline-coin(number) + h(0.4em)
    }
    block(inset: (top: 0.3em), par(mark + rich(panel.text)))
  } else {
    let title = par(heavy(size: 1.12em, panel.title))
    block(if number == none { title } else {
      grid(columns: (auto, 1fr), gutter: 0.45em, align: horizon, coin(number, 1.7 * look.em), title)
    })
    block(above: 0.45em, par(rich(panel.text)))
  }
  let chip = pill.with(radius: 0.45em, fill: white, stroke: 0.7pt + colour.accent)
  if panel.arithmetic != () {
    let chips = panel.arithmetic.map(sum => chip(sum, colour.deep))
    block(above: 0.6em, par(chips.join(h(0.35em, weak: true))))
  }
}

// Rows of equally high panels. Where a panel is wide enough, the words go beside the picture.
#let panel-rows(look, part) = {
  let columns = calc.max(1, calc.min(part.columns, part.panels.len()))
  if look.roomy and part.type == "Walkthrough" and columns > 2 { columns -= 1 }
  let (gap, pad) = (0.75 * look.em, 0.8 * look.em)
  let width = (look.width - (columns - 1) * gap) / columns
  let inner = (..look, width: width - 2 * pad)
  let drawings(panels) = panels.filter(p => p.picture != none).map(p => p.picture.drawing)
  let widest = calc.max(1, ..drawings(part.panels).map(drawing => drawing.width))
  let narrowest-words = 10 * look.em
  let beside = inner.width - pad - 0.92 * widest * look.unit >= narrowest-words
  // One scale for all, so that a card keeps its size from panel to panel.
  let scene-room = if beside { inner.width - pad - narrowest-words } else { width - 1.5 * pad }
  let scenery = (..look, unit: calc.min(look.unit, scene-room / widest))

  let body(panel, number, scene-height) = {
    if panel.picture == none { return words(inner, panel, number) }
    let scene = picture(scenery, panel.picture.drawing, panel.picture.alt)
    if beside {
      let taken = widest * scenery.unit
      grid(
        columns: (taken, 1fr),
        gutter: pad,
        align: (center + horizon, left + horizon),
        block(width: 100%, height: scene-height, align(center + horizon, scene)),
        words(narrowed(inner, taken + pad), panel, number),
      )
    } else {
      block(width: 100%, height: scene-height, below: 0.7em, place(center + horizon, scene))
      words(inner, panel, number)
    }
  }

  let numbered = part.at("numbered", default: true)
  part.panels.enumerate(start: 1).chunks(columns).map(row => {
    let tallest = calc.max(0, ..drawings(row.map(array.last)).map(drawing => drawing.height))
    let cells = row.map(((n, panel)) => body(panel, if numbered { n }, tallest * scenery.unit))
    context {
      let height = calc.max(..cells.map(cell => measure(block(width: inner.width, cell)).height))
      let frame = block.with(width: width, height: height + 2 * pad, inset: pad, radius: rounding)
      grid(columns: row.len(), gutter: gap, ..cells.map(frame.with(fill: look.ground)))
    }
  })
}
