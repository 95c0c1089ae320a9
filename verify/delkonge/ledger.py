"""Delkonge's rule text, restated clause by clause. Every verdict rests on this wording."""

from verify.ledger import Assumption, Clause, Ledger, QuestionText

STATED_DECK_SIZE = 40

_CLAUSES = (
    Clause("D1", "Two to four play.", "Antall spillere", "2 - 4", definition=True),
    Clause(
        "D2",
        "Each takes the ace, jack, queen and king of one suit. "
        "The other aces and face cards are put away.",
        "Antall kort", "hver sin farge", definition=True,
    ),
    Clause(
        "D3",
        "The remaining cards are shuffled. "
        f"The text counts them as {STATED_DECK_SIZE}, plus two jokers if wanted.",
        "Antall kort", "De andre kortene", definition=True,
    ),
    Clause(
        "D4", "Nine are dealt to each, for a hand of 13.",
        "Antall kort", "deles ut", definition=True,
    ),
    Clause(
        "D5", "Ace is 1, jack 10 or 11, queen 12, king 13. A joker can be any value.",
        "Kortenes verdi", "alle verdier", definition=True,
    ),
    Clause("D6", "The starter plays one card.", "Slik spiller man ¶1", "Den som begynner"),
    Clause(
        "D7",
        "The next player must play a card that fits the card on the table. "
        "Two values fit when one is divisible by the other.",
        "Slik spiller man ¶1", "må spille ut",
    ),
    Clause(
        "D8", "Examples of such answers: 2 or 8 on 4, and 2 or 3 on 6.",
        "Slik spiller man ¶1", "for eksempel",
    ),
    Clause("D9", "Being 1, the ace can always be played.", "Slik spiller man ¶1", "alltid"),
    Clause(
        "D10", "Whoever can play no ordinary card must throw their lowest face card.",
        "Slik spiller man ¶2", "noe vanlig kort",
    ),
    Clause(
        "D11",
        "That is the jack the first time, the queen the second, and last the king, which loses.",
        "Slik spiller man ¶2", "knekt første gang",
    ),
    Clause(
        "D12",
        "Play goes round the table while two or more hold a king. "
        "Played cards go on top of each other, in one pile.",
        "Slik spiller man ¶3", "den samme bunken",
    ),
    Clause(
        "D13",
        "The player chooses a joker's value, and 10 or 11 for a jack that must be played.",
        "Slik spiller man ¶4", "kan velge",
    ),
    Clause(
        "D14", "The game is over when only one player holds a king, and that player wins.",
        "Slutt", "bare én spiller",
    ),
    Clause(
        "D15", "The page's summary allows only cards divisible by one played before.",
        "Innledning", "bare spille ut",
    ),
    Clause(
        "D16", "The aim is to make the others play their kings. The last to hold one wins.",
        "Meningen med spillet", "tvinge motspillerne",
    ),
)  # fmt: skip

_ASSUMPTIONS = (
    Assumption(
        "DA1",
        "D7's duty to play binds only a player who has a card that may be played. "
        "To the letter it binds everyone, against D10.",
    ),
    Assumption(
        "DA2",
        "Fitting is enough: a card 2–10 or a joker that fits may be played, "
        "since the text names no other condition.",
    ),
    Assumption(
        "DA3",
        "The ace, the cards 2–10 and the joker are ordinary, "
        "so whoever can play one of them is spared D10's throw.",
    ),
    Assumption("DA4", "Face cards are not ordinary."),
    Assumption(
        "DA5", "D11 holds in every game, and a face card played by choice is none of its times."
    ),
    Assumption("DA6", "The card to answer is the top card of the pile, also when it was thrown."),
    Assumption("DA7", "The starter may lead any card 2–10 or a joker, and may not throw."),
    Assumption("DA8", "Nobody plays the king by choice."),
    Assumption("DA9", "A joker's values are those of the other cards, 1–13."),
    Assumption("DA10", "Seat 1 starts, and the turn passes in seat order."),
    Assumption("DA11", "The rest of a loser's hand leaves play, and that seat is passed over."),
    Assumption("DA12", "Nobody draws a card, and the undealt cards stay unseen."),
)

_QUESTIONS = (
    QuestionText(
        "equal",
        "May a card go on one of the same value, such as an eight on an eight?",
        {
            "allowed": "A card may go on one of the same value.",
            "forbidden": "It may not, except that value 1 can always be played.",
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
    assumptions=_ASSUMPTIONS,
    free_symbols=("Whether a joker must fit as the value named, or fits by being any value.",),
    questions=_QUESTIONS,
)
