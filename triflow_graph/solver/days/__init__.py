"""Puts each day's stops in order and on the clock."""
