"""Small PokerStars hands that several tests vary."""

GAME = "Hold'em No Limit ($1/$2 USD)"
START = f"""PokerStars Hand #501:  {GAME} - 2024/02/03 9:05:06 CET [2024/02/03 3:05:06 ET]
Table 'Larch' 6-max Seat #2 is the button
Seat 1: Dee ($200 in chips)
Seat 2: Ann ($200 in chips)
Seat 3: Bob ($200 in chips)
Seat 5: Cat ($50 in chips)
Bob: posts small blind $1
Cat: posts big blind $2
*** HOLE CARDS ***
Dealt to Ann [Ah Kd]
Dee: folds
"""
RAKED = f"""{START}Ann: raises $4 to $6
Bob: folds
Cat: calls $4
*** FLOP *** [2c 7d Js]
Cat: checks
Ann: bets $8
Cat: folds
Uncalled bet ($8) returned to Ann
Ann collected $12.40 from pot
*** SUMMARY ***
Total pot $13 | Rake $0.60
Board [2c 7d Js]
Seat 2: Ann (button) collected ($12.40)
"""
ALL_IN = f"""{START}Ann: raises $78 to $80
Bob: folds
Cat: calls $48 and is all-in
Uncalled bet ($30) returned to Ann
*** FLOP *** [2c 7d Js]
*** TURN *** [2c 7d Js] [3h]
*** RIVER *** [2c 7d Js 3h] [9s]
*** SHOW DOWN ***
Ann: shows [Ah Kd] (high card Ace)
Ann collected $98 from pot
*** SUMMARY ***
Total pot $101 | Rake $3
Seat 2: Ann (button) showed [Ah Kd] and won ($98) with high card Ace
Seat 5: Cat (big blind) mucked [Ac Qc]
"""
WALK = f"""{START}Ann: folds
Bob: folds
Uncalled bet ($1) returned to Cat
Cat collected $2 from pot
*** SUMMARY ***
Total pot $2 | Rake $0
"""
