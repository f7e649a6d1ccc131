"""The parts of the Table page. `play.PracticeTable` is the felt with its controls."""
