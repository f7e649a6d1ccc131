"""One model-written hand in every format.

At $1/$2, Zoë raises to 6 on the button with AhKd and Cy calls. On 2c7dJs she bets 8 and Cy folds.
The pot is 6 + 6 + 1, and the rake is 0.60.
"""

import json

LINE = "3max 1/2 100bb rake 5% cap 0.6 nfnd: BTN r6, BB c | 2c7dJs x, b8, f"
PLAYERS = ("Zoë", "Bob", "Cy")

_STARS = """\
Table 'Larch' 6-max Seat #1 is the button
Seat 1: Zoë ($200.00 in chips)
Seat 2: Bob ($200.00 in chips)
Seat 3: Cy ($200.00 in chips)
Bob: posts small blind $1
Cy: posts big blind $2
*** HOLE CARDS ***
Dealt to Zoë [Ah Kd]
Zoë: raises $4 to $6
Bob: folds
Cy: calls $4
*** FLOP *** [2c 7d Js]
Cy: checks
Zoë: bets $8
Cy: folds
Uncalled bet ($8) returned to Zoë
Zoë collected $12.40 from pot
*** SUMMARY ***
Total pot $13.00 | Rake $0.60
Board [2c 7d Js]
"""

_WINAMAX = """\
Winamax Poker - CashGame - HandId: #1-2-3 - Holdem no limit (1€/2€) - 2024/05/06 07:08:09 UTC
Table: 'Orme' 5-max (real money) Seat #1 is the button
Seat 1: Zoë (200€)
Seat 2: Bob (200€)
Seat 3: Cy (200€)
*** ANTE/BLINDS ***
Bob posts small blind 1€
Cy posts big blind 2€
Dealt to Zoë [Ah Kd]
*** PRE-FLOP ***
Zoë raises 4€ to 6€
Bob folds
Cy calls 4€
*** FLOP *** [2c 7d Js]
Cy checks
Zoë bets 8€
Cy folds
Zoë collected 20.40€ from pot
*** SUMMARY ***
Total pot 20.40€ | Rake 0.60€
"""

_DEALING = """\
Table Quarry (Real Money)
Seat 1 is the button
Seat 1: Zoë ( $200 )
Seat 2: Bob ( $200 )
Seat 3: Cy ( $200 )
Bob posts small blind [$1]
Cy posts big blind [$2]
** Dealing down cards **
Dealt to Zoë [ Ah, Kd ]
Zoë raises [$6]
Bob folds
Cy calls [$4]
** Dealing flop ** [ 2c, 7d, Js ]
Cy checks
Zoë bets [$8]
Cy folds
"""

_888 = f"""\
#Game No : 7
***** 888poker Hand History for Game 7 *****
$1/$2 Blinds No Limit Holdem - *** 06 05 2024 07:08:09
{_DEALING}** Summary **
Zoë collected [ $12.40 ]
"""

_PARTY = f"""\
Game #7 starts.
***** Hand History for Game 7 *****
$1/$2 USD NL Texas Hold'em - Monday, May 06, 07:08:09 CET 2024
{_DEALING}Zoë wins $20.40 USD
"""

_WPN = """\
Hand #7 - Holdem(No Limit) - $1.00/$2.00 - 2024/05/06 07:08:09 UTC
Slate 6-max Seat #1 is the button
Seat 1: Zoë ($200.00)
Seat 2: Bob ($200.00)
Seat 3: Cy ($200.00)
Bob posts the small blind $1.00
Cy posts the big blind $2.00
Dealt to Zoë [Ah Kd]
Zoë raises $6.00 to $6.00
Bob folds
Cy calls $4.00
*** FLOP *** [2c 7d Js]
Cy checks
Zoë bets $8.00
Cy folds
Uncalled bet ($8.00) returned to Zoë
*** SUMMARY ***
Total pot $12.40 | Rake $0.60
"""

_OLD_WPN = """\
Game started at: 2024/5/6 7:8:9
Game ID: 7 1/2 Slate (Hold'em)
Seat 1 is the button
Seat 1: Zoë (200).
Seat 2: Bob (200).
Seat 3: Cy (200).
Player Bob has small blind (1)
Player Cy has big blind (2)
Player Zoë received card: [Ah]
Player Zoë received card: [Kd]
Player Zoë raises (6)
Player Bob folds
Player Cy calls (4)
*** FLOP ***: [2c 7d Js]
Player Cy checks
Player Zoë bets (8)
Player Cy folds
------ Summary ------
Pot: 12.40. Rake 0.60
Game ended at: 2024/5/6 7:9:0
"""

_IPOKER = """\
<?xml version="1.0"?>
<session sessioncode="5">
<general><gametype>Holdem NL €1/€2</gametype><nickname>Zoë</nickname></general>
<game gamecode="7"><general><startdate>2024-05-06 07:08:09</startdate><players>
<player seat="1" name="Zoë" chips="€200" dealer="1" bet="€14" win="€20.40"/>
<player seat="2" name="Bob" chips="€200" bet="€1"/>
<player seat="3" name="Cy" chips="€200" bet="€6"/>
</players></general>
<round no="0"><action no="1" player="Bob" type="1" sum="€1"/>
<action no="2" player="Cy" type="2" sum="€2"/></round>
<round no="1"><cards type="Pocket" player="Zoë">HA DK</cards>
<action no="3" player="Zoë" type="23" sum="€6"/>
<action no="4" player="Bob" type="0"/>
<action no="5" player="Cy" type="3" sum="€4"/></round>
<round no="2"><cards type="Flop">C2 D7 SJ</cards>
<action no="6" player="Cy" type="4"/>
<action no="7" player="Zoë" type="5" sum="€8"/>
<action no="8" player="Cy" type="0"/></round>
</game>
</session>
"""

_PHH = """\
variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
starting_stacks = [200, 200, 200]
actions = ["d dh p3 AhKd", "p3 cbr 6", "p1 f", "p2 cc", "d db 2c7dJs", "p2 cc", "p3 cbr 8", "p2 f"]
players = ["Bob", "Cy", "Zoë"]
finishing_stacks = [199, 194, 206.4]
"""


def _actions(*rows):
    return [{"player_id": player, "action": action, "amount": amount} for player, action, amount in rows]


_OHH = {
    "spec_version": "1.4.6",
    "game_number": "7",
    "game_type": "Holdem",
    "bet_limit": {"bet_type": "NL"},
    "flags": [],
    "small_blind_amount": 1,
    "big_blind_amount": 2,
    "dealer_seat": 1,
    "players": [
        {"id": at, "seat": at + 1, "name": name, "starting_stack": 200} for at, name in enumerate(PLAYERS)
    ],
    "rounds": [
        {
            "street": "Preflop",
            "actions": [
                {"player_id": 0, "action": "Dealt Cards", "cards": ["Ah", "Kd"]},
                *_actions(
                    (1, "Post SB", 1), (2, "Post BB", 2), (0, "Raise", 6), (1, "Fold", 0), (2, "Call", 4)
                ),
            ],
        },
        {
            "street": "Flop",
            "cards": ["2c", "7d", "Js"],
            "actions": _actions((2, "Check", 0), (0, "Bet", 8), (2, "Fold", 0)),
        },
    ],
    "pots": [{"amount": 13, "rake": 0.6, "player_wins": [{"player_id": 0, "win_amount": 12.4}]}],
}

_UNIBET = """\
Unibet Hand #7 - 1.00/2.00 - No Limit Hold'Em - UTC 07:08:09 2024/05/06
Table "5" 6-max
*** Seated players ***
Seat 1: Zoë (€200)
Seat 2: Bob (€200)
Seat 3: Cy (€200)
*** Blinds and button ***
Zoë has the button
Bob posts small blind €1
Cy posts big blind €2
*** Hole cards ***
Dealt to Zoë [Ah Kd]
*** Preflop ***
Zoë raises €6 to €6
Bob folds
Cy calls €4
*** Flop *** [2c 7d Js]
Cy checks
Zoë bets €8
Cy folds
Uncalled bet returned to Zoë: €8
Zoë wins €12.40
*** Summary ***
Total pot €13 Rake €0.60
"""

_BETCLIC = """\
*** HEADER ***
Site: Betclic.fr
Game Mode: Cash Game
Game Type: NL Texas Hold'em
Hand ID: 7
Date & Time: 2024-05-06 07:08:09 (UTC)
Blinds: €1.00/€2.00
Total Pot: €13.00
Rake: €0.60
*** PLAYERS ***
Seat 1: Zoë (€200.00) [BTN Hero]
Seat 2: Bob (€200.00) [SB]
Seat 3: Cy (€200.00) [BB]
*** HOLE CARDS ***
Zoë: [Ah Kd]
*** PRE-FLOP ***
07:08:10 - Bob: Posts SB €1.00
07:08:10 - Cy: Posts BB €2.00
07:08:11 - Zoë: Raises to €6.00
07:08:12 - Bob: Folds
07:08:13 - Cy: Calls €4.00
*** FLOP *** [2c 7d Js]
07:08:14 - Cy: Checks
07:08:15 - Zoë: Bets €8.00
07:08:16 - Cy: Folds
*** SUMMARY ***
Zoë wins main pot of €12.40
"""

_GAME = "Hold'em No Limit ($1/$2) - 2024/05/06 07:08:09\n"

# By the site's name, and after a space its format where it has two.
HISTORIES = {
    "pokerstars": f"PokerStars Hand #7:  {_GAME}{_STARS}",
    "ggpoker": f"Poker Hand #RC7: {_GAME}{_STARS}",
    "winamax": _WINAMAX,
    "888poker": _888,
    "partypoker": _PARTY,
    "wpn": _WPN,
    "wpn old": _OLD_WPN,
    "unibet": _UNIBET,
    "betclic": _BETCLIC,
    "ipoker": _IPOKER,
    "phh": _PHH,
    "ohh": json.dumps({"ohh": _OHH}, indent=1, ensure_ascii=False) + "\n",
}
