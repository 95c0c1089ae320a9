// Pupils' sheets and keys. explain.render.paginate has decided every page and width, so nothing
// here measures or looks back. Heights must stay as explain.render.arrange reckons them.

#import "style.typ": colour, heavy

#let given = json(bytes(sys.inputs.content))
#let mm = given.lengths.pairs().map(((name, value)) => (name, value * 1mm)).to-dict()
#let pt = given.sizes.pairs().map(((name, value)) => (name, value * 1pt)).to-dict()
#let faint = rgb("#c9cdd6")

#let long-word = regex("[^ ]{" + str(given.longest_word) + ",}")
#let wrapping(words) = words.replace(long-word, found => found.text.clusters().join("\u{200b}"))

// Arithmetic stays on one line, unless it may be wider than a column.
#let rich(spans) = for span in spans {
  if span.style == "plain" { span.text } else if span.style == "strong" {
    text(weight: 700, span.text)
  } else {
    let whole = if span.text.len() < 30 { span.text.replace(" ", "\u{a0}") } else { span.text }
    text(weight: 800, fill: colour.accent, whole)
  }
}

#let subtitle(words, fill: colour.deep) = heading(level: 2, text(pt.task, fill, weight: 800, words))

#let diamond = box(inset: (left: 0.15em, bottom: 0.13em), rotate(
  45deg,
  square(size: 0.38em, fill: colour.accent),
))
#let items(entries, numbered: false, marker: diamond) = {
  let hung(mark) = box(width: mm.indent, align(left, "\u{200b}" + mark))
  let listed = if numbered { enum.with(numbering: n => hung(heavy[#n.])) } else {
    list.with(marker: hung(marker))
  }
  if entries != () { listed(body-indent: 0pt, spacing: mm.item_gap, ..entries.map(rich)) }
}

#let squares(across, down) = pdf.artifact(block(curve(
  stroke: 0.4pt + faint,
  ..for x in range(across + 1) {
    (curve.move((x * mm.square, 0pt)), curve.line((0pt, down * mm.square), relative: true))
  },
  ..for y in range(down + 1) {
    (curve.move((0pt, y * mm.square)), curve.line((across * mm.square, 0pt), relative: true))
  },
)))

#let ruled-table(part) = {
  set text(part.size * 1pt)
  let cell(spans) = rich(spans.map(span => (..span, text: wrapping(span.text))))
  let tall(body) = grid(columns: (0pt, 1fr), block(height: part.row_height * 1mm - 2mm), body)
  let row((first, ..rest)) = {
    let head = text(colour.deep, weight: 700, cell(first))
    (if part.row_height > 0 { tall(head) } else { head }, ..rest.map(cell))
  }
  if part.caption != "" { block(width: part.widths.sum() * 1mm, below: 1mm, par(heavy(part.caption))) }
  table(
    columns: part.widths.map(width => width * 1mm),
    inset: 1mm,
    align: (x, _) => horizon + if x == 0 { left } else { center },
    stroke: 0.5pt + if part.overview { faint } else { colour.muted },
    fill: (_, y) => if y == 0 or (part.overview and calc.even(y)) { colour.tint },
    table.header(..part.header.map(spans => heavy(cell(spans)))),
    ..part.rows.map(row).join(),
  )
}

#let fitted(part) = if part.type == "Paragraph" {
  set text(pt.small, colour.muted) if part.role == "small"
  par(rich(part.text))
} else if part.type == "Heading" {
  subtitle(part.text, fill: colour.accent)
} else if part.type == "Items" {
  items(part.items, numbered: part.numbered)
} else if part.type == "Listing" {
  block(inset: (left: mm.padding), stroke: (left: 1.5pt + colour.accent), raw(part.code, block: true))
} else if part.type == "SizedFigure" {
  let (drawing, alt) = part.picture
  let shown = image.with(bytes(drawing.svg), format: "svg", width: part.width * 1mm)
  if alt == "" { pdf.artifact(shown()) } else { shown(alt: alt) }
  if part.caption != () { block(par(text(pt.small, colour.muted, rich(part.caption)))) }
} else { ruled-table(part) }

#let stacked(bodies) = bodies.map(body => block(width: 100%, body)).join(v(mm.block_gap))

// A grid would lay its cells out twice, and grids within grids many times over.
#let beside(width, gap, left, right) = stack(
  dir: ltr,
  spacing: gap,
  block(width: width, left),
  block(width: 100% - width - gap, right),
)

#let spread(part, under: (), foot: none) = {
  let right = stacked((..part.right.map(fitted), ..under)) + foot
  if part.left == () { right } else {
    beside(part.left_width * 1mm, mm.column_gap, stacked(part.left.map(fitted)), right)
  }
}

#let framed(part) = {
  let golden = part.kind != "note"
  let dash = if part.kind == "house-rules" { "dashed" }
  block(
    width: 100%,
    inset: mm.padding,
    radius: 3mm,
    stroke: (paint: if golden { colour.gold } else { colour.accent }, thickness: 1pt, dash: dash),
    {
      subtitle(part.title, fill: if golden { colour.gold_dark } else { colour.deep })
      stacked((..part.opening.map(fitted), spread(part.columns)))
    },
  )
}

#let coin(number, size) = heading(level: 2, block(
  width: size,
  height: size,
  radius: 50%,
  fill: colour.gold_tint,
  stroke: 1pt + colour.gold,
  align(center + horizon, heavy(size: if number < 100 { 0.55 } else { 0.44 } * size, str(number))),
))

#let dots(level, label) = {
  let dot(n) = "<circle cx='" + str(35 + 18 * n - 9 * (level - 1)) + "' cy='6' r='5'/>"
  let start = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 70 12' fill='"
  let drawn = start + colour.muted.to-hex() + "'>" + range(level).map(dot).join() + "</svg>"
  block(above: 1.4mm, image(bytes(drawn), format: "svg", width: 7mm, alt: label))
}

#let writing-line = block.with(width: 100%, stroke: (bottom: 0.6pt + colour.ink))

#let blank(width, (label, taken)) = block(width: width, inset: (top: mm.blank - 1.32 * pt.task), {
  block(width: taken * 1mm + 0.1mm, if label == "" { v(1.32em) } else { par(text(weight: 700, label)) })
  let length = width - if label == "" { 0mm } else { taken * 1mm + 1.5mm }
  place(bottom + right, dy: -1mm, line(length: length, stroke: 0.6pt + colour.ink))
})

#let blanks(part) = {
  let width = (part.columns.right_width * 1mm + mm.column_gap) / part.blanks_across - mm.column_gap
  for row in part.blanks.chunks(part.blanks_across) {
    stack(dir: ltr, spacing: mm.column_gap, ..row.map(blank.with(width)))
  }
}

#let task(part) = {
  set text(pt.task)
  let down = part.squares_down
  let paper = if down > 0 { (squares(part.squares_across, down),) } else { () }
  let level = if part.level != none { dots(part.level, part.level_label) }
  let body = stacked((par(rich(part.prompt)), spread(part.columns, under: paper, foot: blanks(part))))
  beside(mm.gutter, 0mm, v(-0.9mm) + coin(part.number, 7mm) + level, body)
}

#let entry((solution: part, steps_width, ..)) = {
  set text(pt.key)
  let steps = items(part.steps, numbered: true)
  let body = {
    block(below: mm.item_gap, par(text(colour.muted, rich(part.prompt))))
    block(below: mm.item_gap, par(text(pt.box, colour.deep, weight: 700, rich(part.answer))))
    if part.mistakes == () { steps } else {
      let mistakes = items(part.mistakes, marker: text(colour.no, weight: 800, " !"))
      beside(steps_width * 1mm, mm.column_gap, steps, mistakes)
    }
  }
  beside(mm.gutter, 0mm, coin(part.number, 6mm), body)
}

#let spare(part) = stacked((subtitle(part.title), squares(part.across, part.down)))

#let views = (Workspace: task, Box: framed, KeyEntry: entry, Squares: spare)

#let head(part, first) = {
  let size = if first { pt.title } else { pt.box }
  let words = heavy(size: size, wrapping(part.title))
  let title = if first { heading(level: 1, bookmarked: true, words) } else { words }
  let whole = block(
    width: 100%,
    inset: (bottom: 2mm),
    below: 4mm,
    stroke: (bottom: if first { 1.5pt } else { 0.6pt } + colour.gold),
    if part.name_label == "" { title } else {
      set text(calc.min(size, pt.task))
      let name = if part.name == "" { pad(bottom: 1mm, writing-line()) } else {
        par(text(weight: 700, wrapping(part.name)))
      }
      grid(
        columns: (1fr, mm.name),
        gutter: mm.column_gap,
        align: bottom,
        title,
        grid(columns: (auto, 1fr), gutter: 2mm, par(text(colour.muted, part.name_label + ":")), name),
      )
    },
  )
  if first { whole } else { pdf.artifact(whole) }
}

#let divider = line(
  length: 100%,
  stroke: (paint: colour.line, thickness: 1.2pt, dash: (0pt, 3.5pt), cap: "round"),
)

#set document(title: given.title, keywords: given.generator, date: none)
#set text(font: "Nunito", size: pt.box, fill: colour.ink, lang: given.language, hyphenate: false)
// A line's box is as in CSS.
#set text(top-edge: 0.99em, bottom-edge: -0.33em)
#set par(leading: 0pt, spacing: 0pt, linebreaks: "simple")
#set block(spacing: 0pt)
#set heading(bookmarked: false)
#set page(paper: "a4", margin: (x: 15mm, top: 13mm, bottom: 16mm), footer-descent: 2mm)
#show heading: it => block(above: 0pt, below: 0pt, sticky: false, it.body)
#show raw: set text(pt.code, font: "DejaVu Sans Mono")

#for part in given.parts {
  set text(lang: part.language)
  for (index, pieces) in part.pages.enumerate() {
    let count = heavy[#(index + 1) / #part.pages.len()]
    page(footer: text(pt.small, colour.muted, part.footer + h(1fr) + count), {
      head(part, index == 0)
      for (piece, above, ruled) in pieces {
        block(width: 100%, height: above * 1mm, if ruled { place(horizon, dy: -0.3mm, divider) })
        block(width: 100%, breakable: false, views.at(piece.type, default: fitted)(piece))
      }
    })
  }
}
