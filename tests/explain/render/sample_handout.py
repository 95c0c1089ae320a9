"""Sheets and a key with every shape of piece, for testing the views apart from the exercises."""

from explain.document import blocks as d
from explain.document.blocks import Span, rich
from explain.document.handout import Handout, Overview, Part, Solution, Task
from explain.draw import cards, theme, tokens
from explain.draw.svg import row

FILLER = "Tyvene deler gullet likt, og resten blir liggende på bordet. "


def sample_task(number):
    hand = cards.hand([cards.card(1 + (number + n) % 13) for n in range(5)])
    thieves = row(tokens.chest(47), *(tokens.thief(n + 1) for n in range(2 + number % 7)))
    header = tuple(map(rich, ("Kort", "Hver tyv får", "Rest")))
    form = d.Table("", header, tuple((rich(str(n)), (), ()) for n in (7, 9, 4)), "form")
    listing = d.Listing("gull = 17\nif gull % 5 > 0:\n    print(gull // 5)")
    picture, blocks = [
        (d.Picture(thieves, f"tyver {number}"), ()),
        (d.Picture(hand, f"kort {number}"), (form,)),
        (None, (listing,)),
        (None, (d.Items((rich(FILLER), rich("8 : 4 = 2", "math")), numbered=True),)),
        (None, ()),
    ][number % 5]
    labels = ("Hver tyv får", "Rest", FILLER * (1 + number % 2))[: number % 3]
    prompt = rich(f"Start{number}. {FILLER * (1 + number % 3)}")
    level = 1 + number % 3
    blanks = (*labels, f"Slutt{number}.")
    return Task(number, level, f"Nivå {level}", prompt, picture, blocks, blanks, number % 4)


def sample_sheets(names=("Åse", "", "Bjørn"), title="Regn med kort", counts=(2, 7, 12)):
    steps = d.Items((rich(FILLER), rich("47 : 6 = 7 rest 5", "math")), numbered=True)
    shown = d.Figure(d.Picture(tokens.chest(47), "kiste"))
    opening = (
        d.Callout("Regler", (d.Items((rich(FILLER), rich(FILLER * 3))),)),
        d.Callout("Eksempel", (d.Paragraph(rich(FILLER)), shown, steps), "tip"),
    )
    parts = tuple(
        Part(
            "nn" if sheet == 2 else "nb",
            title,
            f"kode ABC ark {sheet}.",
            (*opening, *map(sample_task, range(1, count + 1))),
            "Navn",
            name,
            "Plass til kladd",
        )
        for sheet, (name, count) in enumerate(zip(names, counts, strict=True), 1)
    )
    return Handout("nb", title, theme.PURPLE, parts)


def sample_key(name="Anne-Marie Kristiansen Østby"):
    answers = ("123 rest 11", "2, 4, 8, Q", "7", "12/47", "Gå ut, 12,5", "A, 3, 9, 10") * 2
    overview = Overview(
        "Oversikt",
        ("Ark", *map(str, range(1, 13))),
        tuple((f"Rad{n}. {name}", *answers) for n in range(1, 33)),
    )
    solutions = tuple(
        Solution(
            n,
            rich(f"Start{n}. {FILLER * 3}"),
            (Span("Svar: ", "strong"), Span(FILLER)),
            ((Span(FILLER), Span("47 : 6 = 7 rest 5", "math")),) * (1 + n % 4),
            (rich(FILLER * 2),) * (n % 3) + (rich(f"Slutt{n}."),),
        )
        for n in range(1, 13)
    )
    parts = (
        Part("nb", "Fasit", "kode ABC ark 1.", (overview,)),
        Part("nb", "Fasit til ark 2", "kode ABC ark 2.", (d.Heading("Svar"), *solutions)),
    )
    return Handout("nb", "Fasit", theme.TEAL, parts)
