// The blocks of a document. Each becomes pieces, and a page may end only between two pieces.

#import "style.typ": *
#import "tables.typ": captioned-table

// `above` is in ems. A sticky piece stays on the page of the next one.
#let piece(body, above: 1, sticky: false) = (body: body, above: above, sticky: sticky)

#let stacked(look, pieces, spacing: 1) = for (index, piece) in pieces.enumerate() {
  if index > 0 { v(piece.above * spacing * look.em) }
  block(width: 100%, piece.body)
}

#let paragraph(part) = par({
  set text(1.2em, colour.deep) if part.role == "lead"
  set text(0.88em, colour.muted) if part.role == "small"
  rich(part.text)
})

#let items(look, part) = if part.numbered {
  enum(
    numbering: number => box(height: 0.74em, move(dy: -0.3em, coin(number, 1.4 * look.em))),
    spacing: 0.8em,
    ..part.items.map(rich),
  )
} else {
  let diamond = rotate(45deg, square(size: 0.42em, radius: 0.08em, fill: colour.accent))
  list(
    marker: box(height: 0.74em, inset: (top: 0.2em, x: 0.1em), diamond),
    spacing: 0.62em,
    ..part.items.map(rich),
  )
}

#let illustration(look, part) = align(center, {
  picture(look, part.picture.drawing, part.picture.alt)
  if part.caption != () {
    block(above: 0.6em, par(text(0.92em, colour.muted, rich(part.caption))))
  }
})

#let glance(look, part) = block(
  width: 100%,
  inset: (x: 1.1em, y: 0.55em),
  radius: rounding,
  fill: colour.gold_tint,
  grid(
    columns: part.facts.len(),
    column-gutter: 1fr,
    align: horizon,
    ..part.facts.map(fact => grid(
      columns: 2,
      gutter: 0.5em,
      picture((..look, width: 2.1 * look.em), fact.icon, ""),
      block(inset: (right: 0.4em), par(heavy(fact.text))),
    )),
  ),
)

#let panel-words(look, panel, number) = {
  // Only here are lines so short that a long word leaves a hole.
  set text(0.95em, hyphenate: look.width < 14 * look.em, costs: (hyphenation: 600%))
  let title = par(heavy(size: 1.12em, panel.title))
  let words = par(rich(panel.text))
  let numbered(body, side) = if number == none { body } else {
    grid(columns: (auto, 1fr), gutter: 0.45em, align: side, coin(number, 1.7 * look.em), body)
  }
  if panel.title == "" { numbered(words, top) } else {
    block(numbered(title, horizon))
    block(above: 0.45em, words)
  }
  let chip = pill.with(radius: 0.45em, fill: white, stroke: 0.7pt + colour.accent)
  if panel.arithmetic != () {
    block(above: 0.6em, par(panel.arithmetic.map(sum => chip(sum, colour.deep)).join(h(0.35em))))
  }
}

// Panels in a row are equally high, and share the line between picture and words.
#let panel-row(look, row, columns, numbered) = context {
  let (gap, pad) = (0.75 * look.em, 0.8 * look.em)
  let width = (look.width - (columns - 1) * gap) / columns
  let inner = (..look, width: width - 2 * pad)
  let scene(panel) = if panel.picture != none {
    picture(narrowed(inner, -pad), panel.picture.drawing, panel.picture.alt)
  }
  let scenes = row.map(((_, panel)) => scene(panel))
  let scene-height = calc.max(..scenes.map(scene => measure(scene).height))
  let bodies = row.zip(scenes).map((((number, panel), scene)) => {
    if scene != none {
      block(width: 100%, height: scene-height, below: 0.7em, place(center + horizon, scene))
    }
    panel-words(inner, panel, if numbered { number })
  })
  let height = calc.max(..bodies.map(body => measure(block(width: inner.width, body)).height))
  let frame = block.with(width: width, height: height + 2 * pad, inset: pad, radius: rounding)
  grid(columns: row.len(), gutter: gap, ..bodies.map(frame.with(fill: look.ground)))
}

#let panels(look, part) = {
  let columns = calc.max(1, calc.min(part.columns, part.panels.len()))
  let rows = part.panels.enumerate(start: 1).chunks(columns)
  let numbered = part.at("numbered", default: true)
  rows.map(row => piece(panel-row(look, row, columns, numbered), above: 0.75))
}

#let example(look, part, inside) = block(
  width: 100%,
  radius: rounding,
  stroke: 0.9pt + colour.accent,
  {
    block(
      inset: (x: look.em, y: 0.5 * look.em),
      radius: (top-left: rounding, bottom-right: rounding),
      fill: colour.accent,
      titled(look, part.title, 1.08, fill: white),
    )
    block(inset: (top: 0.75 * look.em, rest: look.em), inside(deeper(narrowed(look, 2 * look.em))))
  },
)

#let callout(look, part, inside) = {
  let golden = part.kind != "note"
  block(
    width: 100%,
    inset: look.em,
    radius: rounding,
    fill: if golden { colour.gold_tint } else { colour.tint },
    stroke: if part.kind == "house-rules" {
      (paint: colour.gold_dark, thickness: 1pt, dash: "dashed")
    },
    {
      titled(look, part.title, 1.12, fill: if golden { colour.gold_dark } else { colour.deep })
      v(0.6em)
      inside((..deeper(narrowed(look, 2 * look.em)), ground: white))
    },
  )
}

#let status(part) = text(0.8em, (
  settled: pill.with(part.status_label, colour.yes, stroke: 0.7pt + colour.yes),
  open: pill.with(part.status_label, colour.ink, fill: colour.gold),
  house-rule: pill.with(
    part.status_label,
    colour.gold_dark,
    fill: colour.gold_tint,
    stroke: (paint: colour.gold_dark, thickness: 0.7pt, dash: "dashed"),
  ),
  note: pill.with(part.status_label, colour.muted, stroke: 0.7pt + colour.muted),
).at(part.status)())

#let answer(look, part, inside, ruled) = {
  if ruled {
    let dots = (paint: colour.line, thickness: 1.4pt, dash: (0pt, 3.5pt), cap: "round")
    block(below: 0.8em, line(length: 100%, stroke: dots))
  }
  grid(
    columns: (1fr, auto),
    gutter: 1em,
    align: horizon,
    titled(look, part.question, 1.15, listed: true), par(status(part)),
  )
  v(0.5em)
  inside(deeper(look))
}

#let pieces(look, parts) = {
  let set-out(look, parts) = stacked(look, pieces(look, parts), spacing: 0.75)
  let under = look
  let previous = none
  let all = ()
  for part in parts {
    let inside(look) = set-out(look, part.blocks)
    let made = if part.type == "Heading" {
      under = deeper(look)
      let title = titled(look, part.text, 1.35, fill: colour.accent, listed: true)
      (piece(title, above: 1.4, sticky: true),)
    } else if part.type in ("Panels", "Walkthrough") {
      panels(under, part)
    } else if part.type == "Paragraph" {
      // Words that lead up to a colon belong with what follows.
      let leads = part.text != () and part.text.last().text.ends-with(":")
      (piece(paragraph(part), above: 0.85, sticky: leads or previous in (none, "Heading")),)
    } else if part.type == "Columns" {
      let gap = 1.6 * look.em
      let half = (..under, width: (look.width - gap) / 2)
      let sides = (part.left, part.right).map(side => set-out(half, side))
      (piece(grid(columns: (1fr, 1fr), gutter: gap, ..sides), above: 1.2),)
    } else {
      let draw = (
        Items: () => items(under, part),
        Figure: () => illustration(under, part),
        Table: () => captioned-table(under, part),
        Glance: () => glance(under, part),
        Example: () => example(under, part, inside),
        Callout: () => callout(under, part, inside),
        Answer: () => answer(under, part, inside, previous not in (none, "Heading")),
      ).at(part.type)
      (piece(draw()),)
    }
    if previous == "Heading" and made != () { made.first().above = 0.65 }
    all += made
    previous = part.type
  }
  all
}
