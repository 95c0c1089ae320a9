// Colours, type and the small ornaments that every printed page shares.
//
// A `look` says how to set something: `width` is the room, `em` the size of the text, `unit` the
// size of a drawing's unit, `level` that of the next heading, and `ground` the fill of a panel.
// If it is `roomy`, a walkthrough takes a column less, so as to fill its pages.

#let colour = json(bytes(sys.inputs.colours)).pairs().map(((k, v)) => (k, rgb(v))).to-dict()
#let margin = (x: 15mm, top: 14mm, bottom: 18mm)
#let room = (width: 210mm - 2 * margin.x, height: 297mm - margin.top - margin.bottom)
#let natural = (
  width: room.width,
  em: 10.5pt,
  unit: 0.2mm,
  level: 1,
  ground: colour.tint,
  roomy: false,
)
#let rounding = 3mm

#let narrowed(look, by) = (..look, width: look.width - by)
#let deeper(look) = (..look, level: look.level + 1)
#let heavy = text.with(weight: 800, fill: colour.deep)

#let paper(title: none, language: none, footer: none, body) = {
  set document(title: title, date: none)
  set text(font: "Nunito", size: natural.em, fill: colour.ink, lang: language, hyphenate: false)
  set text(top-edge: 0.74em, bottom-edge: -0.16em)
  set par(leading: 0.42em, spacing: 0.8em, linebreaks: "optimized")
  set block(spacing: 0pt)
  set page(paper: "a4", margin: margin, footer-descent: 6mm, footer: context grid(
    columns: (1fr, auto),
    align: horizon,
    text(8pt, colour.muted, footer),
    circle(radius: 3.2mm, inset: 0pt, fill: colour.deep, align(
      center + horizon,
      text(9pt, white, weight: 800, bottom-edge: "baseline", counter(page).display()),
    )),
  ))
  // `titled` gives the size, which Typst would scale by level.
  show heading: it => block(above: 0pt, below: 0pt, it.body)
  body
}

#let titled(look, words, size, fill: colour.deep, listed: false) = heading(
  level: look.level,
  bookmarked: listed,
  text(size * look.em, fill, weight: 800, words),
)

#let rich(spans, accent: colour.accent) = for span in spans {
  if span.style == "strong" {
    strong(span.text)
  } else if span.style == "math" {
    text(weight: 800, fill: accent, span.text.replace(" ", "\u{a0}"))
  } else {
    span.text
  }
}

#let picture(look, drawing, alt) = {
  let unit = calc.min(look.unit, look.width / calc.max(drawing.width, 1))
  let shown = image.with(bytes(drawing.svg), format: "svg", width: drawing.width * unit)
  if alt == "" { pdf.artifact(shown()) } else { shown(alt: alt) }
}

#let coin(number, size) = box(width: size, height: size, radius: 50%, fill: colour.gold, align(
  center + horizon,
  heavy(size: 0.6 * size, bottom-edge: "baseline", str(number)),
))

// It takes no height, so the lines around it keep their distance.
#let inline-coin(number) = context box(
  width: 1.45em,
  place(dy: -1.06em, coin(number, 1.45 * text.size)),
)

#let pill(words, ink, ..style) = box(
  inset: (x: 0.7em, top: 0.38em, bottom: 0.26em),
  radius: 1em,
  ..style,
  text(ink, weight: 800, words),
)
