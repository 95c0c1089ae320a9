// Pupils' sheets and keys. explain.render.paginate has decided every page and width, so nothing
// here measures or looks back. Heights must stay as explain.render.arrange reckons them.

#import "style.typ": colour

#let given = json(bytes(sys.inputs.content))
#let mm = given.lengths.pairs().map(((name, value)) => (name, value * 1mm)).to-dict()
#let pt = given.sizes.pairs().map(((name, value)) => (name, value * 1pt)).to-dict()
#let faint = rgb(if given.low_ink { "#c4c4c4" } else { "#c9cdd6" })
#let colour = colour + if given.low_ink {
  (ink: black, muted: black, gold: black, gold_dark: black, no: black, gold_tint: white, line: gray)
} else { (:) }
#let (rule, hairline) = if given.low_ink { (0.35pt, 0.25pt) } else { (1pt, 0.4pt) }
#let pencil = (if given.low_ink { 0.35pt } else { 0.6pt }) + colour.ink
#let (label-weight, bold) = if given.low_ink { (400, 400) } else { (700, 800) }
#let heavy = text.with(weight: bold, fill: colour.deep)

#let long-word = regex("[^ ]{" + str(given.longest_word) + ",}")
#let wrapping(words) = words.replace(long-word, found => found.text.clusters().join("\u{200b}"))

// Arithmetic stays on one line, unless it may be wider than a column.
#let rich(spans) = for span in spans {
  if span.style == "plain" { span.text } else if span.style == "strong" {
    text(weight: 700, span.text)
  } else {
    let whole = if span.text.len() < 30 { span.text.replace(" ", "\u{a0}") } else { span.text }
    text(weight: bold, fill: colour.accent, whole)
  }
}

#let subtitle(words, fill: colour.deep) = heading(level: 2, text(pt.task, fill, weight: calc.max(bold, 700), words))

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
  stroke: hairline + faint,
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

// Each block within another is laid out by itself, which takes time. So there are few of them.
#let stacked(bodies) = bodies.filter(body => body != none).join(v(mm.block_gap))

// A grid would lay its cells out twice, and grids within grids many times over.
#let beside(width, gap, left, right) = stack(
  dir: ltr,
  spacing: gap,
  block(width: width, left),
  block(width: 100% - width - gap, right),
)

#let spread(part, under: none, foot: none) = {
  let right = stacked((..part.right.map(fitted), under)) + foot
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
    stroke: (paint: if golden { colour.gold } else { colour.accent }, thickness: rule, dash: dash),
    fill: if part.kind == "tip" and not given.low_ink { colour.paper },
    {
      subtitle(part.title, fill: if golden { colour.gold_dark } else { colour.deep })
      stacked((..part.opening.map(fitted), spread(part.columns)))
    },
  )
}

#let coin(number, size, dy) = {
  place(dx: -mm.gutter, dy: dy, circle(radius: size / 2, fill: colour.gold_tint, stroke: rule + colour.gold))
  let type-size = if number < 100 { 0.55 } else { 0.44 } * size
  // Every digit is 0.6 em wide.
  let dx = (size - 0.6 * type-size * str(number).len()) / 2 - mm.gutter
  let digits = heading(level: 2, heavy(size: type-size, str(number)))
  place(dx: dx, dy: dy + (size - 1.32 * type-size) / 2, digits)
}

#let dots(level, label) = {
  let dot(n) = "<circle cx='" + str(35 + 18 * n - 9 * (level - 1)) + "' cy='6' r='5'/>"
  let start = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 70 12' fill='"
  let drawn = start + colour.muted.to-hex() + "'>" + range(level).map(dot).join() + "</svg>"
  place(dx: -mm.gutter, dy: 7.3mm, image(bytes(drawn), format: "svg", width: 7mm, alt: label))
}

#let writing-line = block.with(width: 100%, stroke: (bottom: pencil))

#let blank(width, (label, taken)) = block(width: width, inset: (top: mm.blank - 1.32 * pt.task), {
  block(width: taken * 1mm + 0.1mm, if label == "" { v(1.32em) } else { par(text(weight: label-weight, label)) })
  let length = width - if label == "" { 0mm } else { taken * 1mm + 1.5mm }
  place(bottom + right, dy: -1mm, line(length: length, stroke: pencil))
})

#let blanks(part) = {
  let width = (part.columns.right_width * 1mm + mm.column_gap) / part.blanks_across - mm.column_gap
  for row in part.blanks.chunks(part.blanks_across) {
    stack(dir: ltr, spacing: mm.column_gap, ..row.map(blank.with(width)))
  }
}

#let sum(part) = par({
  text(pt.sum, rich(part.prompt))
  for (label, length) in part.sum_blanks {
    if label != "" { h(3mm) + text(weight: label-weight, label) }
    h(1.5mm) + box(baseline: 0.5mm, line(length: length * 1mm, stroke: pencil))
  }
})

#let task(part) = block(width: 100%, inset: (left: mm.gutter), {
  set text(pt.task)
  coin(part.number, 7mm, -0.9mm)
  if part.level != none { dots(part.level, part.level_label) }
  let paper = if part.squares_down > 0 { squares(part.squares_across, part.squares_down) }
  let prompt = if part.sum_blanks == () { par(rich(part.prompt)) } else { sum(part) }
  stacked((prompt, spread(part.columns, under: paper, foot: blanks(part))))
})

// A list costs twice the time of its paragraphs, and a class's key has hundreds.
#let hanging(entries, mark) = for (at, entry) in entries.enumerate() {
  par(hanging-indent: mm.indent, spacing: mm.item_gap, mark(at + 1) + rich(entry))
}

#let entry(part) = block(width: part.words_width * 1mm + mm.gutter, inset: (left: mm.gutter), {
  set text(pt.key)
  coin(part.number, 6mm, 0mm)
  par(spacing: mm.item_gap, text(colour.muted, rich(part.prompt)))
  par(spacing: mm.item_gap, text(pt.box, colour.deep, weight: 700, rich(part.answer)))
  let steps = hanging(part.steps, n => heavy(str(n) + ".") + h(mm.indent - (0.27 + 0.6 * str(n).len()) * 1em))
  let mistakes = hanging(part.mistakes, _ => text(colour.no, weight: 800, "!") + h(mm.indent - 0.27em))
  if part.steps_width == part.words_width { steps + mistakes } else {
    beside(part.steps_width * 1mm, mm.column_gap, steps, mistakes)
  }
  if part.figure != none { place(top, dx: 100% + mm.column_gap, fitted(part.figure)) }
})

#let spare(part) = stacked((subtitle(part.title), squares(part.across, part.down)))

#let views = (Workspace: task, Box: framed, KeyEntry: entry, Squares: spare)

#let head(part, first) = {
  let size = if first { pt.title } else { pt.box }
  let words = heavy(size: size, wrapping(part.title))
  let title = if first { heading(level: 1, bookmarked: true, words) } else { words }
  let whole = block(
    width: 100%,
    inset: (bottom: 2mm),
    stroke: (bottom: if first { 1.5 * rule } else { 0.6 * rule } + colour.gold),
    if part.name_label == "" { title } else {
      set text(calc.min(size, pt.task))
      let name = if part.name == "" { pad(bottom: 1mm, writing-line()) } else {
        par(text(weight: 700, wrapping(part.name)))
      }
      let corner = if first and part.corner != none {
        (image(bytes(part.corner.drawing.svg), format: "svg", width: mm.corner, alt: part.corner.alt),)
      } else { () }
      grid(
        columns: (1fr, mm.name, ..corner.map(_ => mm.corner)),
        gutter: mm.column_gap,
        align: bottom,
        title,
        grid(columns: (auto, 1fr), gutter: 2mm, par(text(colour.muted, part.name_label + ":")), name),
        ..corner,
      )
    },
  )
  if first { whole } else { pdf.artifact(whole) }
}

#let divider = line(
  length: 100%,
  stroke: (paint: colour.line, thickness: 1.2 * rule, dash: (0pt, 3.5pt), cap: "round"),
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

#let row(part) = {
  let cells = part.cells.map(cell => views.at(cell.type, default: fitted)(cell))
  if part.ruled { place(dy: part.above * 0.5mm - 0.3mm, divider) }
  v(part.above * 1mm)
  let cell = block.with(width: part.width * 1mm, height: part.height * 1mm, breakable: false)
  if cells.len() == 1 { cell(cells.first()) } else {
    stack(dir: ltr, spacing: mm.cell_gap, ..cells.map(cell))
  }
}

#for part in given.parts {
  set text(lang: part.language)
  for (index, rows) in part.pages.enumerate() {
    let count = heavy[#(index + 1) / #part.pages.len()]
    page(footer: text(pt.small, colour.muted, part.footer + h(1fr) + count), {
      head(part, index == 0)
      v(4mm)
      let body = rows.map(row).join()
      if part.zoom == 1 { body } else {
        let unscaled = block(width: mm.width / part.zoom, height: 268mm / part.zoom, body)
        place(scale(part.zoom * 100%, origin: top + left, unscaled))
      }
    })
  }
}
