"""What the key tells the teacher about a diagnostic test: what is proved, and over which pool."""

from explain.division import misconceptions
from explain.document.blocks import Block, Heading, Items, Paragraph, rich
from explain.language.texts import Texts
from explain.worksheet.diagnosis.choice import blueprint
from explain.worksheet.diagnosis.pool import DISTANCE, DIVISORS, pool_for
from explain.worksheet.order import Order


def proof(order: Order) -> Paragraph:
    """A code may hold any test, so Z3 is asked again before the key calls it the shortest."""
    items = pool_for(order.year).items
    said = Texts(order.language, "marking.key").rich(
        "proof",
        count=len(order.diagnostic),
        is_shortest=len(order.diagnostic) == len(blueprint(order.year)),
        distance=DISTANCE,
        year=order.year,
        sums=sum(not item.is_story for item in items),
        stories=sum(item.is_story for item in items),
        least=DIVISORS[0],
        most=DIVISORS[-1],
        largest=max(item.dividend for item in items),
    )
    return Paragraph(said, "small")


def guide(order: Order) -> tuple[Block, ...]:
    texts = Texts(order.language, "marking.key")
    ids = pool_for(order.year).misconceptions
    return (
        Heading(texts.plain("title")),
        Paragraph(texts.rich("use")),
        Items(tuple(rich(misconceptions.title(id, order.language)) for id in ids)),
        proof(order),
    )
