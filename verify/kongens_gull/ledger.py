"""Kongens gull's rule text, restated clause by clause. Every verdict rests on this wording."""

from verify.ledger import Assumption, Clause, Ledger, QuestionText

_CLAUSES = (
    Clause(
        "G1", "Three to eight play, with a whole deck, tokens for gold, and jokers if wanted.",
        "Antall spillere, Antall kort", "Alle kortene", definition=True,
    ),
    Clause(
        "G2", "Ace to 10 is that much gold. Face cards are guards. Jokers are treasure.",
        "Kortenes verdi; Slik spiller man ¶2", "like mye gull", definition=True,
    ),
    Clause(
        "G3",
        "The players go in four times, in four rounds. Before each, all cards still in the game "
        "are shuffled. Round 1 has no jokers.",
        "Slik spiller man ¶1; Slutt", "fire omganger",
    ),
    Clause(
        "G4",
        "A card's gold is divided equally among those who have not left. "
        "Any remainder is put on that card.",
        "Slik spiller man ¶2, ¶5", "legges på kortet",
    ),
    Clause("G5", "A guard has no effect at first.", "Slik spiller man ¶3", "ingen betydning ennå"),
    Clause(
        "G6", "After every card, all inside choose at the same moment to stay or leave.",
        "Slik spiller man ¶4, ¶6", "alle samtidig",
    ),
    Clause(
        "G7",
        "Leavers bank their gold for good, and get no more that round. "
        'They share any remainder left "on the card", if possible.',
        "Slik spiller man ¶4, ¶5", "hvis mulig",
    ),
    Clause(
        "G8", "Any remainder from earlier is included when gold is shared out.",
        "Slik spiller man ¶5", "fra tidligere",
    ),
    Clause(
        "G9",
        "Two face cards of one rank catch those inside. They lose this round's gold, "
        "while gold from earlier rounds is safe.",
        "Slik spiller man ¶7; Slutt", "to like bildekort",
    ),
    Clause("G10", "The second of the two leaves the game.", "Slutt", "det siste av kortene"),
    Clause(
        "G11",
        "A round goes on until all have left or two like face cards have come. "
        "Whoever gathers the most gold wins.",
        "Slutt; Meningen med spillet", "fortsetter helt til",
    ),
    Clause(
        "G12",
        "One joker joins the deck before round 2, another before round 3. "
        "If a joker is on the table and just one player leaves, that player takes it.",
        "Jokere", "kun én person",
    ),
    Clause(
        "G13",
        "It is worth 5, 10 or 15 when taken in round 2, 3 or 4, and then leaves the deck. "
        "Otherwise it stays in.",
        "Jokere", "ut av stokken",
    ),
    Clause(
        "G14",
        "A round starts with a card being drawn. Another is drawn as long as anyone is inside.",
        "Slik spiller man ¶2, ¶5", "det øverste kortet",
    ),
    Clause(
        "G15", "The introduction says that a thief who is caught loses all gold taken so far.",
        "Innledning", "alt gullet",
    ),
)  # fmt: skip

_ASSUMPTIONS = (
    Assumption(
        "GA1",
        "G8's 'from earlier' need not reach back to an earlier round. "
        "To the letter it has no limit.",
    ),
    Assumption("GA2", "Leavers get equal shares of the remainder, in whole tokens."),
    Assumption("GA3", "What the leavers do not take stays on the table, as the one remainder."),
    Assumption("GA4", "Only a gold card starts a sharing among those inside."),
    Assumption("GA5", "Players who tie for the most gold share the win."),
    Assumption("GA6", "Everyone may know how much the others have banked."),
    Assumption("GA7", "Everyone gets their due, also if the tokens run out."),
    Assumption(
        "GA8",
        "If the deck runs out, which only a shrunken one can, those who stay after its last card "
        "leave together.",
    ),
)

_QUESTIONS = (
    QuestionText(
        "remainder",
        "Is a remainder on the table shared again with the next gold card?",
        {
            "pooled": "Card plus remainder is divided; what is left is the new remainder.",
            "left-behind": "Only the card is divided; what is left joins the remainder, "
            "which only leavers get (as in Diamant).",
        },
    ),
    QuestionText(
        "leavers",
        "What do leavers get of a remainder that does not divide exactly among them?",
        {
            "floor": "Each leaver gets the remainder divided by their number, rounded down.",
            "only-even": "They get it only when it divides exactly; otherwise all of it stays.",
        },
        recommendation="We recommend 'floor': it divides a remainder as a gold card is divided, "
        "so there is one rule to learn.",
    ),
    QuestionText(
        "after-guard",
        "Do leavers share the remainder when the newest card is not gold?",
        {
            "shared": "Leavers share the remainder whatever the newest card is.",
            "kept": "They share it only when the newest card is gold.",
        },
        recommendation="We recommend 'shared': the text does not say which card it means, "
        "and leaving then works the same way after every card.",
    ),
    QuestionText(
        "leftover",
        "What becomes of a remainder when the round ends?",
        {
            "discarded": "A remainder is gone when the round ends.",
            "carried": "It lies on the table when the next round starts, however the round ended.",
        },
        recommendation="We recommend 'discarded': the remainder lies on a card, and the cards "
        "are gathered up. G8's 'from earlier' speaks for 'carried'.",
    ),
    QuestionText(
        "two-jokers",
        "Does someone who leaves alone take both jokers, if both are on the table?",
        {
            "both": "Someone who leaves alone takes every joker on the table.",
            "one": "They take one.",
        },
        recommendation="We recommend 'both': a player who leaves alone then takes all that "
        "lies on the table, gold and jokers alike.",
    ),
)

LEDGER = Ledger(
    game="Kongens gull",
    source="Christian Berge, KortRegler.no",
    clauses=_CLAUSES,
    assumptions=_ASSUMPTIONS,
    free_symbols=(
        "Whether it is possible to share a remainder that does not divide exactly.",
        "Whether G7's card is the newest one, or the one that the remainder lies on.",
    ),
    questions=_QUESTIONS,
)
