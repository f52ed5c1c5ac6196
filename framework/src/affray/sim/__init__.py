"""Many fights at once, and the exact odds of one action, from the same rules that play at the table."""

from affray.sim.odds.action import ActionOdds, action_odds
from affray.sim.results import Results
from affray.sim.studies import Balance, Comparison, balance, compare, simulate

__all__ = ["ActionOdds", "Balance", "Comparison", "Results", "action_odds", "balance", "compare", "simulate"]
