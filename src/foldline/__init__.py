"""Foldline: bet sizing and defence in no-limit hold'em."""
