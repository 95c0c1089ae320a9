"""Delkonge's rule text, restated clause by clause. Every verdict rests on this wording."""

from verify.ledger import Clause, Ledger, QuestionText

STATED_DECK_SIZE = 40

_CLAUSES = (
    Clause("D1", "Two to four play.", definition=True),
    Clause(
        "D2",
        "Each takes the ace, jack, queen and king of one suit. "
        "The other aces and face cards are put away.",
        definition=True,
    ),
    Clause(
        "D3",
        "The remaining cards are shuffled. "
        f"The text counts them as {STATED_DECK_SIZE}, plus two jokers if wanted.",
        definition=True,
    ),
    Clause("D4", "Nine are dealt to each, for a hand of 13.", definition=True),
    Clause(
        "D5",
        "Ace is 1, jack 10 or 11, queen 12, king 13. A joker can be any value.",
        definition=True,
    ),
    Clause("D6", "The starter plays one card.", definition=True),
    Clause(
        "D7",
        "The next player must answer the card on the table with one that fits, if they hold an "
        "ordinary one that does. Two values fit when one is divisible by the other.",
    ),
    Clause("D8", "Examples: 2 or 8 fits on 4; 2 or 3 fits on 6."),
    Clause(
        "D9",
        "Being 1, the ace fits on everything. "
        "(The text gives this as a consequence, not as an exception.)",
    ),
    Clause(
        "D10",
        "Whoever has no ordinary card that fits, and plays no ace or joker, "
        "must throw their lowest face card.",
    ),
    Clause(
        "D11",
        "That is the jack the first time, the queen the second, and last the king, which loses.",
    ),
    Clause(
        "D12",
        "Play goes round while two or more hold a king. All cards go on one pile, "
        "so the card on the table is the last one played.",
    ),
    Clause("D13", "The player names a joker's value, and 10 or 11 for a jack that must be played."),
    Clause("D14", "The last to hold a king wins."),
    Clause("D15", "The page's summary allows only cards divisible by the one before."),
)

_QUESTIONS = (
    QuestionText(
        "equal",
        "May a card go on one of the same value, such as an eight on an eight?",
        {
            "allowed": "A value fits on itself.",
            "forbidden": "No value fits on itself. (As a house rule, value 1 is exempt.)",
        },
    ),
    QuestionText(
        "faces",
        "May a face card that fits be played by choice?",
        {
            "thrown": "Face cards leave the hand only by being thrown.",
            "playable": "A jack or queen that fits may also be played by choice. "
            "It never has to be.",
        },
    ),
    QuestionText(
        "hold-back",
        "May a player throw a face card while holding a card that could be played?",
        {
            "nothing": "No throw while an ace, a card 2–10 or a joker can be played.",
            "ace-and-joker": "A throw is allowed unless a card 2–10 fits.",
            "anything": "A throw is always allowed.",
        },
        recommendation="We recommend 'nothing': it is the simplest to teach, since you throw "
        "only when you cannot play.",
    ),
    QuestionText(
        "after-king",
        "What does the next player meet after a king is thrown?",
        {
            "thirteen": "A thrown king stays on top as 13.",
            "free-lead": "The next player meets an empty table.",
        },
    ),
    QuestionText(
        "joker",
        "Must the value named for a joker fit the card on the table?",
        {
            "fitting": "A joker must be named a value that fits.",
            "any": "A joker can always be played, named any value.",
        },
        recommendation="We recommend 'fitting': the wording leans that way, since it makes "
        "no exception for the joker.",
    ),
)

LEDGER = Ledger(
    game="Delkonge",
    source="Christian Berge, KortRegler.no",
    clauses=_CLAUSES,
    assumptions=(
        "Fitting is the only condition on an answer, since the text names no other.",
        "D8's examples are not a full list, since they leave out the ace.",
        "2–10 are ordinary cards, and face cards are not.",
        "D11 speaks of a player's successive throws.",
        "D15 contradicts the full rules, so it takes no part in settling the questions.",
    ),
    free_symbols=(
        "Whether the ace is ordinary.",
        "Whether a joker is ordinary.",
        "Whether D7 binds a joker's named value.",
    ),
    gaps=(
        "Seat 1 starts.",
        "An ace, a card 2–10 or a joker that fits may be played, "
        "and everything fits on an empty table.",
        "A joker's value is 1–13.",
        "A thrown card need not fit, and becomes the top card.",
        "A player who throws the king is out, and the rest of that hand leaves play.",
        "Undealt cards stay unseen, and nobody draws.",
    ),
    questions=_QUESTIONS,
)
