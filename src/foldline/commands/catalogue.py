"""The commands, in the order of the help. Declaring one imports none of its work."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

import foldline
from foldline.commands.options import OPTIONS, Option, adapted, shared


@dataclass(frozen=True)
class Command:
    example: str  # its first word is the command's name
    function: str  # the name that `foldline` exports for it
    summary: str
    options: Sequence[Option]
    _: KW_ONLY
    progress: str = ""  # the word beside the bar, if the function takes `progress`
    solves: bool = False  # the function takes `stop`, and a request for it waits its turn
    often_instant: bool = False  # a request waits its turn only if it comes to a solve
    in_api: bool = True
    modes: Mapping[str, str] = field(default_factory=dict)  # other functions, and the words that run them

    @property
    def name(self) -> str:
        return self.example.split()[0]

    @property
    def terminal_options(self) -> list[Option]:
        return [option for option in self.options if option.only != "request"]

    @property
    def request_options(self) -> list[Option]:
        return [replace(each, **each.in_request) for each in self.options if each.only != "terminal"]

    def option(self, name: str) -> Option | None:
        """By its name in Python."""
        return next((option for option in self.options if option.name == name), None)

    def call(self, **given: Any) -> Any:
        spread = [each.name for each in self.options if each.positional and each.kind is list]
        values = [value for name in spread for value in given.pop(name, ())]
        return getattr(foldline, self.function)(*values, **given)


def command_of(function: str) -> Command | None:
    """The command that runs a public function."""
    return next((each for each in COMMANDS.values() if function in (each.function, *each.modes)), None)


def _hand(first: str, **changes: Any) -> list[Option]:
    """A hand in every form. `first` is the one that is typed without a flag."""
    forms = shared("spot line encoding stored db")
    return [replace(form, positional=True, **changes) if form.name == first else form for form in forms]


_WAGER = shared(
    "equity folds opponents hand board calls villain_range street stack bb rake rake_cap prizes stacks seed"
)
_RANGES = shared("oop_range ip_range hero_range villain_range narrow")
_PRIZES = shared("prizes others")
_TYPED_LINE = Option("line", "Line", "LINE", "Such as '6max 0.5/1: BTN r2.5, BB c | Kh7h2c x'.")
_PLAYED = adapted("node", help="The play in the spot's tree, such as 'x, b5'.")
_REQUEST_TIME = adapted("time_limit", only="request")
_BY_STREET = "0.3% flop, 0.1% turn, 0.02% river"
_SMALL_FLOP = "small from the flop, or else standard"
_GROUPS = "street, size, relative, seat, pot-type, players, stakes, date, against, who, player, site"
_KINDS = "folds, mdf, bluffs or equity (add -bet or -raise), which, outs, defence, mistake, preflop or hand."
FILTERS = (
    Option("street", "Street", "STREETS", "Such as turn,river.", kind=list),
    Option("against", "Facing", "WAGER", "bet (a street's first) or raise.", kind=list),
    Option("size", "Size", "BANDS", "Such as 60-85%.", kind=list),
    Option("relative", "Position", "SIDE", "ip or oop, to the bettor.", kind=list),
    Option("seat", "Seat", "SEATS", "Of the player who faces it.", kind=list),
    Option("pot_type", "Pot type", "TYPES", "limped, single-raised, 3-bet, 4-bet+ or bomb.", kind=list),
    Option("players", "Players", "N", "Not folded at the wager.", kind=list),
    Option("stakes", "Stakes", "STAKES", "Such as 0.02/0.05, NL5 or tournament.", kind=list),
    Option("site", "Site", "SITES", "Such as pokerstars.", kind=list),
    Option("date", "Date", "DATE", "A year, month or day, such as 2024-03."),
    Option("since", "Since", "DATE", "The first day."),
    Option("until", "Until", "DATE", "The last day."),
    Option("who", "Who", "WHO", "hero or pool."),
    Option("player", "Player", "NAME", "One player."),
    Option("where", "Where", "FORMULA", "Such as 'spr < 2'."),
)
_HAND_FILTERS = {
    "street": "Hands with a wager faced on these, such as turn,river.",
    "seat": "The player's, such as SB,BB.",
    "player": "This player, in place of hero.",
}

_DECLARED = (
    Command(
        'spot "6max 0.5/1: BTN r2.5, BB c | Kh7h2c x, b2" --size 3x',
        "study_spot",
        "A hand's decision: the price, the defence and any size's EV.",
        [
            *_hand(
                "line", help=f"{_TYPED_LINE.help} Or a hand history or its file, or - for standard input."
            ),
            _PLAYED,
            *shared("sizes hand hero_range villain_range calls folds"),
            adapted(
                "from_street",
                label="Typed ranges are from",
                help="Typed ranges are those at the start of this street. The rest is worked out.",
            ),
            *shared("narrow exact prizes others solution betbox seed threads memory"),
            adapted("explain", help="Show the sums, the MDF range, and all that was assumed."),
            _REQUEST_TIME,
            *shared("plot json"),
        ],
        progress="Solving",
        solves=True,
        often_instant=True,
        modes={"Spot": ""},
    ),
    Command(
        "defend --range bb-call-btn --vs btn-open --board Kh7h2c --facing 50%",
        "defend",
        "Which hands of a range must continue against a wager.",
        [
            adapted("range", required=True),
            *shared("facing pot board"),
            adapted("vs", help="The betting range.", default="a random hand"),
            *shared("invested villain_invested stack threads plot json"),
        ],
    ),
    Command(
        "bet --pot 100 --size 50% --size 150% --equity 30%",
        "bet",
        "The folds that a bet needs, as a bluff or a semi-bluff.",
        [*shared("sizes pot"), *_WAGER, *shared("threads explain plot json")],
    ),
    Command(
        "raise --pot 20 --facing 10 --size 3x",
        "raise_to",
        "The folds that a raise needs, and the price that it lays.",
        [
            *shared("facing sizes pot invested villain_invested"),
            Option(
                "villain_equity", "Equity to deny", "RATE", "Find the smallest raise that denies this equity."
            ),
            *_WAGER,
            *shared("threads explain plot json"),
        ],
    ),
    Command(
        "call --pot 100 --facing 50 --outs 9 --street turn",
        "call",
        "MDF, pot odds, implied odds and the EV of a call.",
        [
            *shared("facing pot invested villain_invested"),
            adapted("equity", label="Your equity", help="Your equity against their wager."),
            OPTIONS["bluffs"],
            Option("outs", "Outs", "N", "The cards that make your hand the best.", kind=int),
            *shared("street stack bb rake rake_cap prizes stacks explain plot json"),
        ],
    ),
    Command(
        "icm 5000 3000 2000 --prizes 50/30/20",
        "icm",
        "What each stack is worth in prizes, and the bubble factors.",
        [
            Option(
                "stacks",
                "Stacks",
                "STACK",
                "Every player's chips.",
                kind=list,
                positional=True,
                required=True,
            ),
            adapted("prizes", required=True),
            OPTIONS["json"],
        ],
    ),
    Command(
        "chart --rake 5%",
        "chart",
        "Folds needed, MDF, bluff share and pot odds, size by size.",
        [
            *shared("sizes pot bb stack rake rake_cap seed csv"),
            Option("markdown", "Markdown", "", "Print a Markdown table.", only="terminal"),
            *shared("plot json"),
        ],
    ),
    Command(
        "plan --pot 6 --stack 97",
        "plan",
        "The bet, the defence and the bluffs on each street left.",
        [
            adapted("stack", required=True),
            OPTIONS["pot"],
            Option(
                "streets",
                "Starting on",
                "N",
                "Streets left to bet, this one included.",
                kind=int,
                default="3",
            ),
            adapted("sizes", help="One for each street; the last repeats.", default="geometric"),
            *shared("bb seed plot json"),
        ],
    ),
    Command(
        'range "22+,AJs+,KQo:0.5" --board Kh7h2c',
        "describe_range",
        "Count a range, draw it, print it back, or save it under a name.",
        [
            adapted(
                "range",
                help="Such as '22+,AJs+,KQo:0.5', btn-open or @file.",
                positional=True,
                in_request={"required": True, "help": "Such as '22+,AJs+,KQo:0.5' or btn-open."},
            ),
            OPTIONS["board"],
            Option(
                "dialect",
                "Dialect",
                "NAME",
                "Print for pio, pio-weights, gto+, flopzilla, gto-wizard or equilab.",
            ),
            Option("save", "Name", "NAME", "Save the range under this name.", only="terminal"),
            Option("force", "Replace", "", "Let --save replace a saved range.", only="terminal"),
            Option("list", "Named ranges", "", "List the named ranges.", only="terminal"),
            Option("delete", "Delete", "NAME", "Delete a saved range.", only="terminal"),
            *shared("plot json"),
        ],
        modes={"named_ranges": "--list", "save_range": "TEXT --save NAME", "delete_range": "--delete NAME"},
    ),
    Command(
        'equity AhKh "QQ+,AK" --board Kd7h2h',
        "equity",
        "Each hand's or range's share of the pot at showdown.",
        [
            Option(
                "ranges",
                "Ranges",
                "RANGE",
                "Two to nine hands or ranges.",
                kind=list,
                positional=True,
                required=True,
            ),
            OPTIONS["board"],
            Option("dead", "Dead cards", "CARDS", "Cards that are out of the deck."),
            Option("accuracy", "Accuracy", "RATE", "The 95% error to reach, if sampled.", default="0.05%"),
            *shared("seed threads json"),
        ],
        progress="Dealing",
    ),
    Command(
        'outs 7h6h --board Kh9h2c --vs "AK,KQ,99"',
        "outs",
        "Every next card against a range: clean, dirty, dead or blank.",
        [
            adapted("hand", metavar="HAND", positional=True, required=True),
            adapted("board", help="A flop or a turn, such as Kh9h2c.", required=True),
            adapted("vs", required=True),
            *shared("threads plot json"),
        ],
    ),
    Command(
        'panel "Call: [%]" --line "6max 0.5/1: BTN r2.5, SB"',
        "panel",
        "What a panel's formulas and tags print at the end of a line.",
        [
            Option(
                "text",
                "Panel",
                "TEXT",
                "Such as 'Call: [%] SPR: {effStack/pot@1}'.",
                positional=True,
                required=True,
            ),
            replace(_TYPED_LINE, required=True),
            *shared("betbox seed json"),
        ],
    ),
    Command(
        'profile cash --line "6max 0.5/1: BTN r2.5, BB c | Kh7h2c x"',
        "apply_profile",
        "Check or try a bet script, with its hotkeys and panels.",
        [
            Option(
                "profile",
                "Profile",
                "FILE",
                "A TOML file, or cash or tournament.",
                positional=True,
                alias="text",
                in_request={"required": True, "help": "A profile's TOML text, or cash or tournament."},
            ),
            _TYPED_LINE,
            OPTIONS["betbox"],
            Option("init", "New", "", "Write a profile to edit, to FILE or profile.toml.", only="terminal"),
            Option("kind", "Kind", "KIND", "cash or tournament.", default="cash", only="terminal"),
            Option("audit", "Audit", "", "Look for faults over the usual spots.", only="terminal"),
            Option("hands", "Your hands", "", "Audit over your imported hands.", only="terminal"),
            *shared("db seed json"),
        ],
        modes={"check_profile": "FILE", "init_profile": "--init", "audit": "FILE --audit"},
    ),
    Command(
        'preflop "2max 0.5/1 10bb: SB" --push-fold',
        "solve_preflop",
        "Solve a table before the flop, from push/fold to deep stacks.",
        [
            adapted("line", positional=True),
            *shared("encoding stored db"),
            *_PRIZES,
            Option("push_fold", "Push or fold", "", "Allow only a fold or an all-in."),
            Option(
                "profile",
                "Profile",
                "FILE",
                "Take the sizes from this bet script, or from cash or tournament.",
                in_request={"help": "Take the sizes from a profile's TOML text, or from cash or tournament."},
            ),
            adapted(
                "sizes", help="Try this raise where the line ends, such as 2.2bb or 3x. Repeat for more."
            ),
            adapted("hand", help="Show this hand's play, such as A5s or Kh4h."),
            Option("whole", "Whole table", "", "Solve this very table, not from the nearest shipped one."),
            Option("export", "Export", "ACTION|SEAT", "Print only this range, such as call, r2.5 or BTN."),
            Option("save", "Name", "NAME", "Save the range of --export under this name.", only="terminal"),
            Option("force", "Replace", "", "Let --save replace a saved range.", only="terminal"),
            _REQUEST_TIME,
            *shared("threads memory plot json"),
        ],
        progress="Solving",
        solves=True,
    ),
    Command(
        'solve --line "6max 0.5/1: BTN r2.5, BB c | Kh7h2c x, b2, c | 9s"',
        "solve",
        "Solve a heads-up flop, turn or river, or read a saved solution.",
        [
            *_hand("spot", help="A spot in JSON, TOML or PioSOLVER's tree text, or a saved solution."),
            adapted("tree", default="standard"),
            adapted("from_street", default="the line's last"),
            *_RANGES,
            *_PRIZES,
            OPTIONS["quick"],
            adapted("target", default="0.3%"),
            Option("iterations", "Iterations", "N", "Stop after this many.", kind=int, default="10000"),
            *shared("time_limit threads compress"),
            adapted("memory", only=""),
            Option("dry_run", "Size only", "", "Only give the nodes and the memory."),
            OPTIONS["out"],
            Option("small", "Without the rivers", "", "Save it without the rivers.", only="terminal"),
            OPTIONS["node"],
            Option("export", "Export", "oop|ip", "Print only this range at the node, as PioSOLVER text."),
            Option("save_spot", "Save the spot", "FILE", "Write the spot, as TOML or JSON.", only="terminal"),
            *shared("plot json"),
        ],
        progress="Solving",
        solves=True,
    ),
    Command(
        "compare spot.toml --size 33% --size 75% --size 150%",
        "compare",
        "Find the EV given up by keeping only one size.",
        [
            adapted("sizes", in_request={**OPTIONS["sizes"].in_request, "required": True}),
            *_hand("spot"),
            adapted("node", help="Compare at this node, such as 'x, b5'."),
            OPTIONS["quick"],
            adapted("target", help="Each solve's exploitability.", default=_BY_STREET),
            adapted(
                "tree",
                label="Other sizes",
                help="The other sizes: small, standard or large.",
                default=_SMALL_FLOP,
            ),
            adapted("from_street", default="the node's"),
            *_RANGES,
            *_PRIZES,
            _REQUEST_TIME,
            *shared("threads memory plot json"),
        ],
        progress="Comparing",
        solves=True,
    ),
    Command(
        "review hand.txt --from river",
        "review",
        "Set your decisions beside the solver's, in a hand or a session.",
        [
            *_hand("line"),
            _PLAYED,
            Option("seat", "Your seat", "POS", "Your seat.", default="the history's, or who is to act"),
            adapted("hand", label="Your cards"),
            *shared("hero_range villain_range"),
            adapted(
                "from_street",
                help="Start here, with the ranges held here. preflop grades it too.",
                default="flop",
            ),
            OPTIONS["narrow"],
            adapted("explain", label="Show all notes", help="Show all that was assumed."),
            *_PRIZES,
            OPTIONS["exact"],
            adapted("target", default=_BY_STREET),
            _REQUEST_TIME,
            Option("all", "All", "", "Review your stored hands, and list the costliest.", only="terminal"),
            *(
                replace(each, help=f"With --all. {_HAND_FILTERS.get(each.name, each.help)}", only="terminal")
                for each in FILTERS
                if each.name != "seat"
            ),
            Option(
                "limit", "Most hands", "N", "With --all, the most hands to list.", kind=int, only="terminal"
            ),
            Option("scheduler", "Cluster", "ADDRESS", "With --all, use this Dask cluster.", only="terminal"),
            *shared("threads memory csv json"),
        ],
        progress="Reviewing",
        solves=True,
        modes={"review_all": "--all"},
    ),
    Command(
        "exploit --line hand.txt --folds 70%",
        "exploit",
        "What a read on the opponent gains, and what it risks.",
        [
            *_hand("spot"),
            Option("read", "Read", "TEXT", "Such as 'folds 60% to this bet'."),
            adapted("folds", help="How often they fold to your wager."),
            adapted("bluffs", help="The share of their wager that is bluffs."),
            OPTIONS["row"],
            Option("sample", "Sample", "N", "The times that a typed read rests on.", kind=int),
            adapted("node", help="Where the wager is faced, such as 'x, b75'."),
            Option(
                "size",
                "Size",
                "FORMULA",
                "The wager, if the line ends before it.",
                alias="sizes",
                in_request={"kind": list},
            ),
            adapted("tree", default=_SMALL_FLOP),
            OPTIONS["from_street"],
            *_RANGES,
            *_PRIZES,
            OPTIONS["quick"],
            adapted("target", default=_BY_STREET),
            _REQUEST_TIME,
            *shared("threads memory json"),
        ],
        progress="Solving",
        solves=True,
    ),
    Command(
        "batch spot.toml --flops 25 --out btn-bb",
        "batch",
        "Solve one spot on many flops, and report by flop and texture.",
        [
            adapted(
                "spot",
                metavar="FILE|DIR",
                help="A spot in JSON, TOML or PioSOLVER's tree text, or a batch's folder to read.",
                positional=True,
            ),
            adapted(
                "line", help="A line up to the flop, such as '6max 0.5/1: BTN r2.5, BB c', or a history."
            ),
            *shared("encoding oop_range ip_range narrow prizes others"),
            adapted("tree", default="small"),
            Option(
                "flops",
                "Flops",
                "N|all|LIST",
                "A weighted subset, every flop, or a list: Ks7d2c,Jh8h4h.",
                default="12 with a line",
            ),
            adapted(
                "out",
                label="Folder",
                metavar="DIR",
                help="Keep each flop here, and reuse those it has.",
                default="in your data folder",
            ),
            Option("scheduler", "Cluster", "ADDRESS", "Solve on this Dask cluster."),
            adapted("quick", help="Simplify the rivers, which is far faster. The default with a line."),
            adapted("exact", help="Solve each flop exactly. The default with a file.", only="terminal"),
            adapted("target", help="Each flop's exploitability, of the pot.", default="0.3%"),
            *shared("threads compress memory csv plot json"),
        ],
        progress="Solving",
        in_api=False,
        modes={"read_batch": "DIR"},
    ),
    Command(
        "hands hand.txt",
        "read_hands",
        "Check hand histories, and print each hand as a line.",
        [
            *shared("paths encoding"),
            Option("text", "Pasted hands", "TEXT", "Hands pasted as text.", in_request={"required": True}),
            *shared("threads json"),
        ],
        progress="Reading",
    ),
    Command(
        "import hand.txt last-month.zip",
        "import_hands",
        "Add hand histories to your store of hands.",
        [
            *shared("paths encoding db"),
            Option("hero", "Your name", "NAME", "Your name, for hands that name no hero."),
            Option(
                "rebuild",
                "Rebuild",
                "",
                "Read every stored hand again, with this version's readers.",
                only="terminal",
            ),
            *shared("threads json"),
        ],
        progress="Importing",
        in_api=False,
    ),
    Command(
        "stats --by seat --since 2024-07",
        "stats",
        "What you or any player won, and VPIP and the other statistics.",
        [
            Option("by", "Group by", "GROUPS", "Any of seat, stakes, month, pot-type, site.", kind=list),
            *(replace(each, help=_HAND_FILTERS.get(each.name, each.help)) for each in FILTERS),
            Option("shown", "Shown down", "", "Only list the hands shown down."),
            Option("limit", "Most hands", "N", "The most hands to list.", kind=int, default="10"),
            *shared("db csv plot json"),
        ],
        progress="Counting",
        in_api=False,
    ),
    Command(
        "report --by street --against bet --players 2",
        "report",
        "Who folds more or less than MDF in your hands. With no options, the largest gaps.",
        [
            Option("by", "Group by", "GROUPS", f"Any of {_GROUPS}.", kind=list),
            *FILTERS,
            Option("bluffs", "Bluffs shown", "", "The bettor's side: river bluffs shown."),
            Option("hands", "Row", "ROW", "List the hands of a row, by number or id."),
            Option("limit", "Most hands", "N", "The most hands to list.", kind=int, default="20"),
            Option(
                "minimum", "Least sample", "N", "Leave out rows of fewer decisions.", kind=int, word="min"
            ),
            *shared("db csv plot json"),
        ],
        in_api=False,
    ),
    Command(
        "drill --kind mdf --count 5",
        "Drill",
        "Timed questions on your leaks, or hands against a solution.",
        [
            Option("count", "Questions", "N", "How many questions or hands.", kind=int, default="10"),
            Option("kinds", "Kinds", "KIND", f"{_KINDS} Repeat for more.", kind=list, word="kind"),
            adapted("row", help="Take the spots from this row of a report."),
            replace(_TYPED_LINE, help="Take the spots from this line."),
            adapted("solution", metavar="FILE|NAME", help="Play hands against this solution."),
            *shared("narrow seed db memory"),
            Option("progress", "Progress", "", "Show your record, and what is due."),
            adapted("json", help="Print the questions with their answers, and store nothing."),
        ],
        in_api=False,
    ),
    Command(
        "web --port 8400",
        "",
        "Open the workbench in a browser. It runs on this machine alone, and offline.",
        [
            Option("port", "Port", "N", "The port.", kind=int, default="8377, or the next that is free"),
            Option("no_browser", "No browser", "", "Only print the address."),
            OPTIONS["memory"],
        ],
        in_api=False,
    ),
)
COMMANDS = {command.name: command for command in _DECLARED}
