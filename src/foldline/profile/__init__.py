"""Formulas in five places: the bet script, hotkeys, buttons, panels and highlights."""
