"""The lab's views. Each turns the rules and a form into figures and facts."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from app.core.bayes import MAX_HYPOTHESES
from app.core.errors import Invalid
from app.core.posterior import check_playable
from app.core.rules import CLASSIC, MAX_PLAY_DOORS, Rules
from app.core.work import Ration, rationed
from app.pages import forms
from app.pages.forms import Form
from app.pages.lab import bayes, game_theory, information, observation, posterior, sampling, simulation, strategies

FIRST_VIEW = "posterior"
_QUICK_DOORS = 10
_QUICK_STEPS = 20_000
_HYPOTHESIS_FIELDS = tuple(
    f"{part}{number}" for number in range(1, MAX_HYPOTHESES + 1) for part in ("name", "prior_", "likelihood_")
)


@dataclass(frozen=True)
class View:
    title: str
    build: Callable[[Rules, Form], dict[str, Any]]
    fields: tuple[str, ...]  # its own controls, apart from the rules
    folded: tuple[str, ...] = ()  # the figures that wait behind "More figures"
    has_rules: bool = True


VIEWS = {
    "posterior": View("Posterior", posterior.build, observation.FIELDS),
    "strategies": View("Strategies", strategies.build, ("pick", "plan"), folded=("mixed", "hosts")),
    "information": View("Information", information.build, ("pick", "unit"), folded=("entropy-table", "doors")),
    "game-theory": View(
        "Game theory",
        game_theory.build,
        ("pick", "stays", "free_pick", "hides_car", "may_decline"),
        folded=("picture", "reacting"),
    ),
    "simulation": View("Simulation", simulation.build, ("strategy", "games", "pick", "seed"), folded=("counts",)),
    "sampling": View("Sampling", sampling.build, (*observation.FIELDS, "samples", "seed"), folded=("table", "forward")),
    "bayes": View("Any Bayes problem", bayes.build, ("evidence", *_HYPOTHESIS_FIELDS), has_rules=False),
}


@cache
def fields_of_other_views(name: str) -> frozenset[str]:
    """A view's form carries these along unread."""
    fields = {field for view in VIEWS.values() for field in view.fields}
    if not VIEWS[name].has_rules:
        fields.update(forms.RULE_FIELDS, ["rules"])
    return frozenset(fields.difference(VIEWS[name].fields))


@dataclass
class Answer:
    form: Form
    rules: Rules | None = None
    view: dict[str, Any] | None = None
    is_rough: bool = False  # it had to cut corners, so the page asks for the full one
    is_misfit: bool = False
    why_unplayable: str = ""

    @property
    def problem(self) -> str:
        return next(iter(self.form.errors.values()), "")

    @property
    def notes(self) -> list[str]:
        """What cost too much for a rough answer may well fit in the full one."""
        view = self.view or {}
        if self.is_rough:
            return list(view.get("notes", []))
        return [*view.get("notes", []), *view.get("cost_notes", [])]


def work_out(name: str, values: dict[str, str], quick: bool) -> Answer:
    answer = Answer(Form(dict(values)))
    ration = Ration()
    try:
        rules = forms.spelt_out(answer.form) if VIEWS[name].has_rules else CLASSIC
        answer.rules = rules
        answer.why_unplayable = _why_unplayable(rules)
        if quick and rules.doors <= _QUICK_DOORS:
            ration.steps = _QUICK_STEPS
        with rationed(ration):
            answer.view = VIEWS[name].build(rules, answer.form)
    except Invalid as error:
        if ration.ran_short:
            return work_out(name, values, quick=False)
        answer.form.note(forms.rules_error(error))
        answer.is_misfit = isinstance(error, observation.Misfit)

    answer.is_rough = ration.ran_short
    return answer


def _why_unplayable(rules: Rules) -> str:
    if rules.doors > MAX_PLAY_DOORS:
        return f"These rules cannot be played, since the game takes up to {MAX_PLAY_DOORS} doors."
    try:
        check_playable(rules)
    except Invalid as error:
        return f"These rules cannot be played. {error.message}"
    return ""
