// Pieces onto pages. Pictures, and less so text, give way a little so that pages come out full.

#import "style.typ": *
#import "blocks.typ": bond, gap-before

#let sized(words, drawings) = (..natural, em: words * natural.em, unit: drawings * natural.unit)

// `make` gives the pieces for a look, and equally many for every look.
#let measured(make, look) = make(look).map(piece => {
  let body = block(width: look.width, text(look.em, piece.body))
  (..piece, body: body, above: piece.above * look.em, height: measure(body).height)
})

#let height-of(pieces) = pieces.map(p => p.above + p.height).sum() - pieces.first().above

#let most-stretch = 0.7

// A little of the spare room goes between the pieces. What is too tall runs on to the next page.
#let sheet(pieces) = {
  let spare = calc.max(0pt, room.height - height-of(pieces) - 1pt)
  let gaps = pieces.slice(1).map(piece => piece.above).sum(default: 1pt)
  let stretch = 1 + calc.min(most-stretch, spare / gaps)
  pagebreak(weak: true)
  for (index, piece) in pieces.enumerate() {
    if index > 0 { gap-before(piece, piece.above * stretch) }
    piece.body
  }
}

// As large as one page allows, found by bisection.
#let one-page(make) = context {
  let at(step) = measured(make, sized(0.76 + 0.025 * step, 0.55 + 0.05 * step))
  let (fits, too-large) = (0, 19)
  while too-large - fits > 1 {
    let step = calc.quo(fits + too-large, 2)
    if height-of(at(step)) <= room.height { fits = step } else { too-large = step }
  }
  sheet(at(fits))
}

// The sizes that a running page may have, and how much we mind each.
#let sizes = (
  (look: sized(1, 1.2), cost: 0.012),
  (look: sized(1, 1), cost: 0),
  (look: sized(0.95, 0.88), cost: 0.025),
)

#let page-cost = 0.1

// The page breaks, and a size for each page, that cost least: holes, and pieces torn apart.
#let cheapest-pages(make, roomy, open-ended) = {
  let settings = sizes.map(size => (..size, pieces: measured(make, (..size.look, roomy: roomy))))
  let count = settings.first().pieces.len()
  // The cheapest way to set the first n pieces, by n.
  let best = ((cost: 0, pages: ()), ..(none,) * count)
  for start in range(count) {
    for (choice, (pieces, cost, ..)) in settings.enumerate() {
      let height = -pieces.at(start).above
      for end in range(start + 1, count + 1) {
        let last = pieces.at(end - 1)
        height += last.above + last.height
        let hole = 1 - height / room.height
        if hole < 0 and end > start + 1 and pieces.at(end - 2).binds != bond.always { break }
        let waste = if hole < 0 { 5 - hole } else { hole * hole }
        if end < count { waste += last.binds } else if open-ended and hole > 0 { waste /= 3 }
        let total = best.at(start).cost + cost + waste + page-cost
        if best.at(end) == none or total < best.at(end).cost {
          best.at(end) = (cost: total, pages: (..best.at(start).pages, (choice, start, end)))
        }
      }
    }
  }
  let (cost, pages) = best.last()
  (cost: cost, pages: pages.map(((n, start, end)) => settings.at(n).pieces.slice(start, end)))
}

// `closing` is an ornament for the foot of the very last page, shown if there is room.
#let running-pages(make, closing: none) = context {
  let plans = (cheapest-pages(make, false, closing != none),)
  if closing == none and plans.first().pages.any(page => height-of(page) < 0.6 * room.height) {
    plans.push(cheapest-pages(make, true, false))
  }
  let pages = plans.sorted(key: plan => plan.cost).first().pages
  pages.map(sheet).join()
  let last = pages.last()
  let filled = height-of(last) + most-stretch * last.map(piece => piece.above).sum()
  if closing != none and filled + measure(closing, width: room.width).height < room.height {
    place(bottom, pdf.artifact(closing))
  }
}
