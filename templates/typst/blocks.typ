// The blocks of a document. Each becomes pieces, and a page may end only between two pieces.

#import "style.typ": *
#import "panels.typ": panel-rows
#import "tables.typ": captioned-table

// What it costs to end a page after a piece. An empty page costs 1.
#let bond = (free: 0, slight: 0.04, close: 0.08, strong: 0.5, always: 100)

// `above` is in ems. A ruled piece has a dotted line above it, except at the top of a page.
#let piece(body, above: 1, binds: bond.slight, ruled: false) = (
  body: body,
  above: above,
  binds: binds,
  ruled: ruled,
)

#let gap-before(piece, height) = if piece.ruled {
  let dots = (paint: colour.line, thickness: 1.4pt, dash: (0pt, 3.5pt), cap: "round")
  block(height: height, place(horizon, line(length: 100%, stroke: dots)))
} else { v(height) }

#let stacked(look, pieces, spacing: 1) = for (index, piece) in pieces.enumerate() {
  if index > 0 { gap-before(piece, piece.above * spacing * look.em) }
  block(width: 100%, piece.body)
}

#let paragraph(part) = par({
  set text(1.2em, colour.deep) if part.role == "lead"
  set text(0.88em, colour.muted) if part.role == "small"
  rich(part.text)
})

#let items(look, part) = if part.numbered {
  enum(
    numbering: number => sym.zws + inline-coin(number),
    spacing: 0.8em,
    ..part.items.map(rich),
  )
} else {
  let diamond = rotate(45deg, square(size: 0.42em, radius: 0.08em, fill: colour.accent))
  list(
    marker: box(height: 0.74em, inset: (top: 0.2em, x: 0.1em), diamond),
    spacing: 0.72em,
    ..part.items.map(rich),
  )
}

#let illustration(look, part) = align(center, {
  picture(look, part.picture.drawing, part.picture.alt)
  if part.caption != () {
    block(above: 0.6em, par(text(0.95em, rich(part.caption))))
  }
})

#let listing(look, part) = block(width: 100%, inset: look.em, radius: rounding, fill: colour.tint, {
  show raw: set text(0.95 * look.em, font: ("DejaVu Sans Mono", "Nunito"))
  raw(part.code, block: true)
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
      v(0.75 * look.em)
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

#let answer(look, part, inside) = {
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
  let under = look
  let previous = none
  let all = ()
  for part in parts {
    let inside(look) = stacked(look, pieces(look, part.blocks), spacing: 0.8)
    let made = if part.type == "Heading" {
      under = deeper(look)
      let title = titled(look, part.text, 1.35, fill: colour.accent, listed: true)
      (piece(title, above: 1.6, binds: bond.always),)
    } else if part.type in ("Panels", "Walkthrough") {
      let rows = panel-rows(under, part).map(piece.with(above: 0.75))
      if rows != () { rows.first().above = 0.9 }
      rows
    } else if part.type == "Paragraph" {
      // Words that open a part, or lead up to something, belong with what follows.
      let leads = part.text != () and part.text.last().text.ends-with(regex("[:?]"))
      let binds = if leads or previous in (none, "Heading") { bond.strong } else { bond.close }
      (piece(paragraph(part), binds: binds),)
    } else if part.type == "Answer" {
      let ruled = previous not in (none, "Heading")
      (piece(answer(under, part, inside), above: 1.8, ruled: ruled),)
    } else if part.type == "Columns" {
      let gap = 1.6 * look.em
      let half = (..under, width: (look.width - gap) / 2)
      let sides = (part.left, part.right).map(side => stacked(half, pieces(half, side)))
      let has-heading = (..part.left, ..part.right).any(block => block.type == "Heading")
      let pictured = (part.left, part.right).any(side => side.map(b => b.type) == ("Figure",))
      let side = if pictured and not has-heading { horizon } else { top }
      let cells = sides.map(body => grid.cell(align: side, block(align(top, body))))
      (piece(grid(columns: (1fr, 1fr), gutter: gap, ..cells), above: 1.3),)
    } else {
      let draw = (
        Items: () => items(under, part),
        Figure: () => illustration(under, part),
        Table: () => captioned-table(under, part),
        Listing: () => listing(under, part),
        Glance: () => glance(under, part),
        Example: () => example(under, part, inside),
        Callout: () => callout(under, part, inside),
      ).at(part.type)
      // An example is complete in itself.
      let binds = if part.type == "Example" { bond.free } else { bond.slight }
      (piece(draw(), above: 1.15, binds: binds),)
    }
    if previous == "Heading" and made != () { made.first().above = 0.65 }
    if part.type == "Heading" and previous not in (none, "Heading") and all != () {
      all.last().binds = bond.free
    }
    all += made
    previous = part.type
  }
  if all != () { all.last().binds = bond.free }
  all
}
