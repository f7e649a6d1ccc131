"""Write the ranking behind ranges such as `15%`: each hand's exact all-in equity against a random hand.

Run it with Foldline installed from this checkout: python scripts/make_ranking.py
"""

from foldline.core.files import write_text
from foldline.ranges import Range
from foldline.ranges.combos import CELL_COMBOS, CELL_NAMES
from foldline.ranges.ranking import RANKING_FILE, RANKING_NAME
from foldline.showdown.headsup import matchup


def main() -> None:
    by_combo = matchup(Range("random"), Range("random")).by_combo[0]
    equities = {name: by_combo[combos[0]] for name, combos in zip(CELL_NAMES, CELL_COMBOS, strict=True)}
    lines = [f"{name} {equities[name]:.6f}" for name in sorted(equities, key=equities.get, reverse=True)]
    header = f"# Hands by {RANKING_NAME}. Made by scripts/make_ranking.py."
    write_text(RANKING_FILE, "\n".join([header, *lines, ""]))


if __name__ == "__main__":
    main()
