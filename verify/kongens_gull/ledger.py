"""Kongens gull's rule text, restated clause by clause. Every verdict rests on this wording."""

from verify.ledger import Clause, Ledger, QuestionText

_CLAUSES = (
    Clause(
        "G1",
        "Three to eight play, with a whole deck, tokens for gold, and jokers if wanted.",
        definition=True,
    ),
    Clause(
        "G2",
        "Ace to 10 is that much gold. Face cards are guards. Jokers are treasure.",
        definition=True,
    ),
    Clause(
        "G3",
        "There are four rounds. "
        "Before each, all remaining cards are shuffled and everyone goes in.",
    ),
    Clause(
        "G4",
        "When a gold card comes, the gold to be shared is divided equally among those inside. "
        "What does not divide stays on the table.",
    ),
    Clause("G5", "A first guard of its rank does nothing."),
    Clause("G6", "After every card, all inside choose at the same moment to stay or leave."),
    Clause(
        "G7",
        'Leavers bank their gold for good, and share the remainder "on the card" '
        "where that can be done.",
    ),
    Clause("G8", "A remainder from earlier in the round is part of the gold to be shared."),
    Clause(
        "G9",
        "A second guard of one rank catches all inside. They lose this round's gold, and no more.",
    ),
    Clause("G10", "That second guard leaves the game."),
    Clause(
        "G11",
        "A round ends when all have left or been caught. The most gold after four rounds wins.",
    ),
    Clause(
        "G12",
        "One joker joins the deck before round 2, another before round 3. "
        "Someone who leaves alone takes at least one joker, if any is on the table.",
    ),
    Clause(
        "G13",
        "It is worth 5, 10 or 15 when taken in round 2, 3 or 4, and then leaves the deck. "
        "Otherwise it stays in.",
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
        recommendation="We recommend 'discarded': the wording leans that way, since the "
        "remainder lies on a card, and the cards are gathered up for the next round.",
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
    assumptions=(
        "Tokens are whole, and a sharing neither makes nor destroys any.",
        "The gold to be shared holds the card's own, and no more than that and the remainder.",
        "Leavers get equal shares, and a remainder that divides exactly can be shared.",
        "In G7, the card may be the newest card, or the one that the remainder lies on.",
    ),
    free_symbols=(
        "Whether leavers can share a remainder that does not divide exactly.",
        "Whether G7's card is the newest one.",
        "What lies on the table when a new round starts.",
        "Whether someone who leaves alone takes a second joker.",
    ),
    gaps=(
        "The table holds one remainder.",
        "Only a gold card starts a sharing.",
        "The first card is drawn before anyone chooses.",
        "The last player inside leaves alone.",
        "Banks are public, tokens never run out, and a tie shares the win.",
        "If the deck runs out (only a shrunken one can), the choice after its last card is made, "
        "and those who stay then leave together.",
    ),
    questions=_QUESTIONS,
)
