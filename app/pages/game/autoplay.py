"""The computer plays many games. They are simulated, so none is stored."""

from app.core import budgets
from app.core.analysis import exact_win
from app.core.rules import Rules
from app.core.simulation import simulate
from app.core.strategy import BEST, STAY, SWITCH, Strategy, pick_weights
from app.pages.charts import runs
from app.pages.charts.shapes import Plot

STRATEGIES = {"switch": SWITCH, "stay": STAY, "best": BEST}
_GAMES = 10_000


def chart(rules: Rules, strategy: Strategy, seed: int) -> Plot:
    picks = pick_weights(rules, None)
    plan = strategy.plan(rules)
    run = simulate(rules, picks, plan, _GAMES, seed)
    exact = exact_win(rules, picks, plan, budgets.AUTOPLAY_EXACT)
    return runs.convergence(run, exact, runs.player_of(strategy), "In each game the first pick is made at random.")
