"""The uninterpreted symbols that Kongens gull's clauses speak of, and the cases they range over."""

import z3

from verify.cards import MOST_JOKERS
from verify.kongens_gull.rules import MOST_PLAYERS, ROUNDS

GROUPS = range(1, MOST_PLAYERS + 1)
REMAINDERS = range(MOST_PLAYERS)
"""All that a division among the players can leave."""
JOKER_COUNTS = range(MOST_JOKERS + 1)
ROUND_NUMBERS = range(1, ROUNDS + 1)

_INT, _BOOL = z3.IntSort(), z3.BoolSort()

to_share = z3.Function("to_share", _INT, _INT, _INT)
"""The gold to be shared when this gold card meets this remainder."""
each_gets = z3.Function("each_gets", _INT, _INT, _INT, _INT)
"""What each player gets, given the gold card, the remainder and the number inside."""
stays_on_table = z3.Function("stays_on_table", _INT, _INT, _INT, _INT)
"""What stays on the table, given the same three numbers."""
leaver_gets = z3.Function("leaver_gets", _INT, _INT, _BOOL, _INT)
"""What each leaver gets, given the remainder, the leavers and whether the newest card is gold."""
next_opens_with = z3.Function("next_opens_with", _INT, _BOOL, _INT)
"""What of this remainder the next round starts with, by whether anyone was caught."""
lone_leaver_takes = z3.Function("lone_leaver_takes", _INT, _INT)
"""How many jokers a lone leaver takes, when this many lie on the table."""
jokers_joining = z3.Function("jokers_joining", _INT, _INT)
"""How many jokers join the deck before this round."""
joker_worth = z3.Function("joker_worth", _INT, _INT)
"""What a joker is worth when it is taken in this round."""

catches = z3.Function("catches", _INT, _BOOL, _BOOL)
"""Whether a card of this rank catches those inside, by whether that rank is showing."""
leaves_game = z3.Function("leaves_game", _INT, _BOOL, _BOOL)
"""Whether a card of this rank is gone for good, by whether it caught anyone or was taken."""
choice_follows = z3.Function("choice_follows", _INT, _BOOL)
"""Whether all who are inside after a card of this rank choose at once."""
is_played = z3.Function("is_played", _INT, _BOOL)
"""Whether this round is played, with the cards shuffled and everyone going in."""
round_ends = z3.Function("round_ends", _INT, _BOOL)
"""Whether the round ends when this many are inside."""
keeps_held = z3.Function("keeps_held", _BOOL, _BOOL)
"""Whether a player keeps this round's gold, by whether that player was caught or left."""
keeps_bank = z3.Function("keeps_bank", _BOOL, _BOOL)
"""The same for gold that was banked before."""
RICHEST_WINS = z3.Bool("richest_wins")

UNEVEN_CAN_BE_SHARED = z3.Bool("uneven_can_be_shared")
CARD_IS_THE_NEWEST = z3.Bool("card_is_the_newest")
