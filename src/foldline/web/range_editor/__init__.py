"""The range editor that every page shares."""
