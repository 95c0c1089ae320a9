// Pieces onto pages. Pictures, and less so text, give way a little so that pages come out full.

#import "style.typ": *

#let sized(words, drawings) = (..natural, em: words * natural.em, unit: drawings * natural.unit)

#let measured(look, pieces) = pieces.map(piece => {
  let body = block(width: look.width, text(look.em, piece.body))
  (..piece, body: body, above: piece.above * look.em, height: measure(body).height)
})

#let height-of(pieces) = pieces.map(p => p.above + p.height).sum() - pieces.first().above

// Each page takes what it has room for, but never ends on a sticky piece.
#let paginated(pieces) = {
  let (pages, held) = (((),), ())
  for (index, piece) in pieces.enumerate(start: 1) {
    held.push(piece)
    if piece.sticky and index < pieces.len() { continue }
    if pages.last() != () and height-of(pages.last() + held) > room.height { pages.push(()) }
    pages.last() += held
    held = ()
  }
  pages
}

// A little of the spare room goes between the pieces. What is too tall runs on to the next page.
#let sheet(pieces) = {
  let spare = calc.max(0pt, room.height - height-of(pieces) - 1pt)
  let gaps = pieces.slice(1).map(piece => piece.above).sum(default: 1pt)
  let stretch = 1 + calc.min(0.6, spare / gaps)
  pagebreak(weak: true)
  for (index, piece) in pieces.enumerate() {
    if index > 0 { v(piece.above * stretch, weak: true) }
    piece.body
  }
}

// `make` gives the pieces for a look. They are set as large as one page allows.
#let one-page(make) = context {
  let pieces
  for step in range(13) {
    let look = sized(1.04 - 0.025 * step, 1.08 - 0.05 * step)
    pieces = measured(look, make(look))
    if height-of(pieces) <= room.height { break }
  }
  sheet(pieces)
}

// Of a few sizes, the first that leaves no large hole, or else the one that leaves the least.
#let running-pages(make) = context {
  let tried = ()
  let sizes = ((1, 1), (1, 0.9), (0.95, 0.88), (0.95, 0.78), (1.04, 1.08), (0.91, 0.72))
  for (words, drawings) in sizes {
    let look = sized(words, drawings)
    let pages = paginated(measured(look, make(look)))
    let holes = pages.map(page => 1 - height-of(page) / room.height)
    let waste = holes.map(hole => if hole < 0 { 1 } else { hole * hole }).sum()
    tried.push((pages: pages, cost: waste + 0.2 * calc.abs(1 - drawings)))
    if holes.all(hole => 0 <= hole and hole < 0.2) { break }
  }
  tried.sorted(key: attempt => attempt.cost).first().pages.map(sheet).join()
}
