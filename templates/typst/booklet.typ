#import "style.typ": *
#import "blocks.typ": bond, piece, pieces
#import "pages.typ": one-page, running-pages

#let given = json(bytes(sys.inputs.content))
#let booklet = given.booklet

// The back page repeats it, without a second title in the document's structure.
#let cover(name) = {
  let art = booklet.banner.drawing
  let height = room.width * art.height / art.width
  show title: it => block(above: 0pt, below: 0pt, it.body)
  let titles = {
    par(text(7.5pt, colour.gold, weight: 800, tracking: 1.2pt, upper(given.kicker)))
    v(1.6mm, weak: true)
    name(text(33pt, white, weight: 800, tracking: -0.3pt, booklet.title))
    v(1.6mm, weak: true)
    par(text(10pt, white, booklet.tagline))
    v(2.4mm, weak: true)
    par(text(8.5pt, pill(booklet.edition, colour.deep, fill: colour.gold)))
  }
  block(width: 100%, radius: 4mm, fill: colour.deep, clip: true, {
    place(bottom, picture((..natural, unit: room.width / art.width), art, booklet.banner.alt))
    grid(
      columns: (0pt, 48%),
      align: horizon,
      block(height: height), block(inset: (left: 7mm, y: 4mm), titles),
    )
  })
}

// A chapter's number stands on a small playing card. An only chapter has no number.
#let chapter-head(look, number, words) = {
  let card = box.with(width: 7.2mm, height: 9.8mm, radius: 1.3mm)
  let numbered = pdf.artifact(rotate(-6deg, {
    place(dx: 1mm, dy: 0.5mm, card(fill: colour.gold))
    card(fill: colour.deep, align(center + horizon, text(13pt, white, weight: 800, str(number))))
  }))
  let mark = if booklet.sections.len() > 1 { (numbered,) } else { () }
  grid(
    columns: (auto,) * (mark.len() + 1) + (1fr,),
    gutter: 3.5mm,
    align: horizon,
    ..mark,
    titled((..look, em: natural.em), words, 1.95, listed: true),
    line(length: 100%, stroke: (paint: colour.gold, thickness: 2pt, cap: "round")),
  )
}

#let chapters(run, look) = for (number, section) in run {
  (piece(chapter-head(look, number, section.title), above: 2.4, binds: bond.always),)
  pieces(deeper(look), section.blocks)
}

// Sections that follow each other without a page break.
#let runs = ()
#for (number, section) in booklet.sections.enumerate(start: 1) {
  if runs == () or section.page != "flow" or runs.last().last().last().page == "own" {
    runs.push(())
  }
  runs.last().push((number, section))
}

#show: paper.with(
  title: given.title,
  language: booklet.language,
  footer: heavy(booklet.title) + " · " + booklet.edition,
)

#one-page(look => (piece(cover(title)), ..pieces(look, booklet.front)))
#for run in runs {
  let (_, first) = run.first()
  let make = chapters.with(run)
  if first.page == "own" { one-page(make) } else {
    running-pages(make, closing: if run == runs.last() { cover(block) })
  }
}
