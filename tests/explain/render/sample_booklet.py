"""A small booklet with every kind of block, for testing the views apart from the content."""

from explain.document import blocks as d
from explain.document.blocks import Span, rich
from explain.draw import theme


def picture(alt, width=200, height=100):
    body = f'<rect width="{width}" height="{height}" rx="8" fill="#16696f"/>'
    return d.Picture(d.Drawing(body, width, height), alt)


def sample_booklet(word="ord", language="nb"):
    """`word` stands in every text, beside the name of its place."""

    def text(place):
        return f"{place} {word}"

    def paragraph(place, role="body"):
        return d.Paragraph(rich(text(place)), role)

    def table(look, size):
        header = ((), *(rich(str(n)) for n in range(1, size + 1)))
        rows = tuple(
            (rich(str(a)), *(rich(str(a // b)) if a % b == 0 else () for b in range(1, size + 1)))
            for a in range(1, size + 1)
        )
        return d.Table(text(look), header, rows, look)

    steps = tuple(
        d.Panel(picture(text(f"bilde{n}")), rich(text(f"trekk{n}")), text("tittel"), ("8 : 4 = 2",))
        for n in range(1, 5)
    )
    mixed = (Span("Legg "), Span(text("fet"), "strong"), Span(", for "), Span("6 : 3 = 2", "math"))
    front = (
        d.Glance((d.Fact(picture("", 32, 32).drawing, text("fakta")),)),
        paragraph("ingress", "lead"),
        d.Heading(text("forside")),
        d.Panels(steps[:3], numbered=True),
        d.Callout(text("husregler"), (d.Items((rich(text("regel")),)),), "house-rules"),
    )
    examples = (
        d.Paragraph((*mixed, Span("."))),
        d.Heading(text("overskrift")),
        d.Example(
            text("eksempel"),
            (d.Heading(text("indre")), d.Panels((steps[0], d.Panel(None, rich(text("bar")))), 2)),
            {"position": text("A 2 / 3 K"), "moves": "A 3"},
        ),
        d.Walkthrough(steps, {"players": "3", "history": "7 J"}),
    )
    answers = (
        d.Answer("equal", text("spørsmål"), "open", text("status"), (paragraph("svar"),)),
        d.Listing(text("if 8 % 4 < 1:\n    print(8)")),
        d.Columns(
            (d.Items((rich(text("punkt")),), numbered=True),),
            (d.Figure(picture(text("figur"), 800), rich(text("bildetekst"))),),
        ),
    )
    return d.Booklet(
        "delkonge",
        theme.TEAL,
        language,
        text("navn"),
        text("slagord"),
        text("utgave"),
        picture(text("banner"), 900, 190),
        front,
        (
            d.Section("eksempler", text("eksempler"), examples),
            d.Section("svar", text("svarene"), answers),
            d.Section("oversikt", text("oversikt"), (table("matrix", 13),), "own"),
            d.Section("tabell", text("tabell"), (table("plain", 3),)),
            d.Section(
                "skjema", text("skjema"), (table("form", 8), paragraph("liten", "small")), "new"
            ),
        ),
    )
