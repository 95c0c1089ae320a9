"""The colours and the banner of Kongens gull."""

from explain.document.blocks import Drawing
from explain.draw import artwork, theme
from explain.draw.svg import moved, use

PALETTE = theme.PURPLE


def banner() -> Drawing:
    """A thief creeps up on the chest, and a guard stands by."""
    castle = (
        f'<path d="M430 190V120h12v10h12v-10h12v10h14V64h-6L502 20L530 64h-6V100h14V90h14v10h14V90'
        "h14v10h14V36h14v12h14V36h14v12h14V36h26v12h14V36h14v12h14V36h14V100h14V90h14v10h14V90h14"
        f'v10h18V64h-6L834 20L862 64h-6V130h14v-10h12v10h18V190Z" fill="{PALETTE.accent}" '
        'fill-opacity=".6"/>'
        '<path d="M497 92V80a5 5 0 0 1 10 0V92Z" fill="#ffd968"/>'
        '<path d="M566 16a17 17 0 1 0 15 26a15 15 0 0 1-15-26Z" fill="#fdf3d7"/>'
        '<path d="M604 190V118a59 59 0 0 1 118 0V190Z" fill="#241740"/>'
    )
    treasure = (
        moved(use("chest"), 597, 73, scale=1.5)
        + moved(use("heap"), 700, 141, scale=0.9)
        + use("coins", 596, 180)
        + use("coin", 618, 179)
    )
    thief = moved(use("thief-out", colour="#2a9d8f"), 528, 123.5, scale=1.82)
    guard = moved(use("guard"), 816, 115, scale=1.85)
    stars = [(446, 62, 1.1), (466, 26, 0.7), (630, 18, 0.7), (760, 52, 1.2), (790, 22, 0.8)]
    scene = castle + thief + guard + treasure + artwork.sparkles([*stars, (882, 30, 0.8)])
    return artwork.banner(PALETTE, scene)
