"""The store's tables. All can be derived again but `hands.text`, a hero given by name, and the drill's."""

from typing import NamedTuple

APPLICATION_ID = 0x466F6C64  # "Fold"

# Each sum that a report needs, and what one decision adds to it.
MEASURES = {
    "count": "1",
    "folds": "response = 'fold'",
    "needed": "folds_needed",
    "variance": "folds_needed * (1 - folds_needed)",
    "pots": "pot_bb",
    "risks": "risk_bb",
    "bluff_ev": "CASE response WHEN 'fold' THEN pot_bb ELSE -risk_bb END",
    "preflop": "street = 0",
    "oop_flop": "street = 1 AND relative = 'oop' AND against = 'bet'",
    "multiway": "players > 2",
    "river_calls": "showdown <> ''",
    "shown": "showdown = 'bluff' OR showdown = 'value'",
    "bluffs": "showdown = 'bluff'",
    "balanced": "CASE WHEN showdown = 'bluff' OR showdown = 'value' THEN bluff_share ELSE 0 END",
}


class Summary(NamedTuple):
    """A table of the measures, summed over the decisions that agree in these columns."""

    table: str
    columns: tuple[str, ...]


_SPOT = ("site", "stakes", "hero_defends", "hero_bets", "street", "against", "players", "size", "relative")

# The smallest first: a query takes the first that has every column it names.
SUMMARIES = (
    Summary("by_spot", (*_SPOT, "seat", "pot_type")),
    Summary("by_defender", ("defender", "site", "stakes", "hero_defends", "street", "against", "players")),
    Summary("by_bettor", ("bettor", "site", "stakes", "hero_bets", "street", "against", "players")),
    Summary("by_date", ("date", *_SPOT)),
)


# What one decision adds to a summary's seal.
DECISION_SEAL = " + ".join(f"({each})" for each in MEASURES.values())
# A number made of what a decision has and no summary sums.
DECISION_DETAILS = (
    "CAST(pot_share * 1e6 AS INTEGER) % 1000003 + instr(' fold call raise', response)"
    " + instr('  bluff value unseen', showdown)"
)
PAST_BACKLOG = "(number <= (SELECT done FROM backlog) OR number > (SELECT last FROM backlog))"

# The columns under each row's seal. Step 5 is made from this and `LEDGER`: copy them there before a change.
SEALED = {
    "hands": "number, digest, site, id, time, stakes, line, players, cards, hero, text",
    "plays": "player, block, site, stakes, hero, data",
    "all_ins": "hand, seat, worth_bb",
    "reviews": "hand, player, method, graded, ungraded, lost_bb",
    "grades": "hand, action, player, street, seat, pot_type, played, best, kind, lost_bb, solver_folds",
    "drill_answers": "time, kind, correct, in_time, seconds, lost_share",
    "drill_schedule": "kind, card",
}


def key_sum(summary: Summary, row: str = "") -> str:
    key = " || '|' || ".join(row + column for column in summary.columns)
    return f"crc32(CAST(ifnull({key}, '') AS BLOB))"


# Each total that writers keep up, and the query that must agree with it.
LEDGER = {
    "hands": "SELECT max(number) FROM hands",
    "decisions": "SELECT count(*) FROM decisions",
    "details": f"SELECT sum({DECISION_DETAILS}) FROM decisions",
    "hero_bytes": "SELECT sum(length(data)) FROM plays WHERE hero",
    **{
        name: f"SELECT count(*) FROM {name}"
        for name in ("reviews", "grades", "drill_answers", "drill_schedule")
    },
    **{each.table: f"SELECT sum({key_sum(each)}) FROM {each.table}" for each in SUMMARIES},
}


def _summary(table: str, columns: str) -> str:
    sums = (
        "count, folds, needed, variance, pots, risks, bluff_ev, preflop, oop_flop, multiway,"
        " river_calls, shown, bluffs, balanced"
    )
    return f"CREATE TABLE {table} ({columns}, {sums}, PRIMARY KEY ({columns})) WITHOUT ROWID"


# Step n takes a store from version n to n + 1. Stores exist that have run them: add a step, change none.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE hands (
            number INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, site TEXT NOT NULL, id TEXT NOT NULL,
            time TEXT NOT NULL, stakes TEXT NOT NULL, line TEXT NOT NULL, players TEXT NOT NULL,
            cards TEXT NOT NULL, hero TEXT, text BLOB NOT NULL
        )""",
        """CREATE TABLE decisions (
            hand INTEGER NOT NULL, action INTEGER NOT NULL, street INTEGER, against TEXT, relative TEXT,
            seat TEXT, pot_type INTEGER, players INTEGER, defender TEXT, bettor TEXT, response TEXT,
            showdown TEXT, size INTEGER, pot_share REAL, folds_needed REAL, bluff_share REAL, pot_bb REAL,
            risk_bb REAL, site TEXT, stakes TEXT, date TEXT, hero_defends INTEGER, hero_bets INTEGER,
            PRIMARY KEY (hand, action)
        ) WITHOUT ROWID""",
        "CREATE INDEX decisions_by_defender ON decisions (defender)",
        "CREATE INDEX decisions_by_bettor ON decisions (bettor)",
        _summary(
            "by_spot",
            "site, stakes, hero_defends, hero_bets, street, against, players, size, relative, seat, pot_type",
        ),
        _summary("by_defender", "defender, site, stakes, hero_defends, street, against, players"),
        _summary("by_bettor", "bettor, site, stakes, hero_bets, street, against, players"),
        _summary(
            "by_date", "date, site, stakes, hero_defends, hero_bets, street, against, players, size, relative"
        ),
    ),
    (
        """CREATE TABLE drill_answers (
            number INTEGER PRIMARY KEY, time TEXT NOT NULL, kind TEXT NOT NULL, correct INTEGER NOT NULL,
            in_time INTEGER NOT NULL, seconds REAL, lost_share REAL
        )""",
        "CREATE TABLE drill_schedule (kind TEXT PRIMARY KEY, card TEXT NOT NULL) WITHOUT ROWID",
    ),
    (
        "ALTER TABLE hands ADD COLUMN identity BLOB",
        "UPDATE hands SET identity = stored_identity(site, id, text)"
        " WHERE stored_identity(site, id, text) IS NOT NULL",
        "CREATE INDEX hands_by_identity ON hands (identity) WHERE identity IS NOT NULL",
    ),
    (
        """CREATE TABLE plays (
            block INTEGER NOT NULL, player TEXT NOT NULL, site TEXT NOT NULL, stakes TEXT NOT NULL,
            hero INTEGER NOT NULL, data BLOB NOT NULL, UNIQUE (player, block, site, stakes, hero)
        )""",
        "CREATE INDEX plays_of_hero ON plays (block) WHERE hero",
        """CREATE TABLE all_ins (
            hand INTEGER NOT NULL, seat INTEGER NOT NULL, worth_bb REAL, PRIMARY KEY (hand, seat)
        ) WITHOUT ROWID""",
        """CREATE TABLE reviews (
            hand INTEGER NOT NULL, player TEXT NOT NULL, method TEXT NOT NULL, graded INTEGER NOT NULL,
            ungraded INTEGER NOT NULL, lost_bb REAL NOT NULL, PRIMARY KEY (hand, player)
        ) WITHOUT ROWID""",
        """CREATE TABLE grades (
            hand INTEGER NOT NULL, action INTEGER NOT NULL, player TEXT NOT NULL, street INTEGER NOT NULL,
            seat TEXT NOT NULL, pot_type INTEGER NOT NULL, played TEXT NOT NULL, best TEXT NOT NULL,
            kind TEXT NOT NULL, lost_bb REAL NOT NULL, solver_folds REAL, PRIMARY KEY (hand, action)
        ) WITHOUT ROWID""",
        "CREATE TABLE backlog (done INTEGER NOT NULL, last INTEGER NOT NULL)",
        "INSERT INTO backlog SELECT 0, ifnull(max(number), 0) FROM hands",
    ),
    (
        *(f"ALTER TABLE {table} ADD COLUMN seal" for table in (*SEALED, *(each.table for each in SUMMARIES))),
        # A hand in the backlog gets its seal when it is read again.
        f"UPDATE hands SET seal = seal({SEALED['hands']}) WHERE {PAST_BACKLOG}",
        *(f"UPDATE {table} SET seal = seal({each})" for table, each in SEALED.items() if table != "hands"),
        *(f"UPDATE {each.table} SET seal = {' + '.join(MEASURES)}" for each in SUMMARIES),
        "CREATE TABLE ledger (name TEXT PRIMARY KEY, total INTEGER, negated INTEGER) WITHOUT ROWID",
        *(f"INSERT INTO ledger VALUES ('{name}', ifnull(({sql}), 0), 0)" for name, sql in LEDGER.items()),
        "UPDATE ledger SET negated = -total",
    ),
)
