"""What each chapter shows. The prose is in its template, and every number comes from the core."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from app.core import bayes, closed_forms, explanation, information, numbers
from app.core.analysis import analyse
from app.core.chance import Chance
from app.core.equilibrium import equilibrium, held_to
from app.core.inference import with_bias
from app.core.numbers import HALF, ONE, ZERO
from app.core.posterior import Posterior, possible, posterior
from app.core.rules import CLASSIC, DIE_ROLL, MAX_PLAY_DOORS, PRESETS, Host, Rules
from app.core.sampling import MAX_SAMPLES
from app.core.seen import Seen
from app.core.simulation import simulate
from app.core.strategy import read_strategy
from app.pages import formats as f
from app.pages import stage
from app.pages.charts import Axis, Bar, Bars, Cell, Crowd, Dots, Plot, Series, Table, share_axis
from app.pages.figures import odds as odds_figures
from app.pages.forms import Form
from app.pages.lab import bayes as bayes_view
from app.pages.lab import information as information_view
from app.pages.lab import sampling as sampling_view
from app.pages.lab.observation import observed
from app.pages.lab.posterior import tree
from app.pages.stage import Stage

_GAMES, _PEOPLE, _MOST_DOORS = 300, 1000, 10**8


@dataclass(frozen=True)
class Chapter:
    title: str
    blurb: str
    explore: Callable[[Form], dict[str, Any]]


def _after(rules: Rules, *opened: int) -> Posterior:
    return posterior(rules, Seen(1, opened))


def _preset(name: str) -> Rules:
    return Rules(host=PRESETS[name])


def _switch(found: Posterior) -> Chance:
    """The chance of the last shut door other than the pick."""
    assert found.seen
    return found.chances[found.seen.shut(found.rules)[-1] - 1]


def why_switch(form: Form) -> dict[str, Any]:
    pick, name = form.whole("pick", 1, 3, 1), form.choice("plan", "stay", "switch")
    rows, crowds = list[list[Cell]](), []
    for car in CLASSIC.all_doors:
        opens = [door for door, chance in explanation.first_moves(CLASSIC, pick, (car,)).items() if chance and door]
        ends = [pick] if name == "stay" else [d for d in CLASSIC.all_doors if d != pick and [d] != opens]
        wins, games = ends == [car], round(_GAMES * CLASSIC.prior_of(car))
        rows.append([f"Door {car}", f.doors(opens, "or"), f.doors(ends, "or"), "the car" if wins else "a goat"])
        crowds.append(Crowd(f"Car behind {car}", games, games * wins, name, f"{games * wins} wins of {games}"))
    found, run = analyse(CLASSIC, pick), simulate(CLASSIC, {pick: 1}, read_strategy(name).plan(CLASSIC), _GAMES, pick)
    field = [Bar("Your one door", found.win.stay, "stay"), Bar("The other two together", found.win.switch, "switch")]
    return {
        "answer": f.chance(_switch(_after(CLASSIC, 3))),
        "rules": CLASSIC,
        "plan": name,
        "cases": Table("Every case, each equally likely", ["Car behind", "He opens", "You end on", "You win"], rows),
        "dots": Dots(f"Of {_GAMES} games, you win {sum(crowd.lit for crowd in crowds)}", crowds),
        "run": run,
        "field": Bars("Switching takes the whole field", field, "Chance of hiding the car"),
    }


def bayes_step_by_step(form: Form) -> dict[str, Any]:
    seen = observed(CLASSIC, form)
    found = seen.found if seen.found.seen and seen.found.seen.opened else None
    return {
        "answer": f.chance(explanation.first_moves(CLASSIC, 1, (2,))[3]),
        "rules": CLASSIC,
        "observed": seen,
        "working": found and odds_figures.working(found),
        "odds": found and explanation.odds_form(found),
        "tree": found and tree(found),
    }


def _endings(label: str, rules: Rules) -> Dots:
    found = analyse(rules)
    shares = {"Staying wins": found.win.stay, "Switching wins": found.win.switch, "Car shown": found.spoiled}
    stay, switch, spoiled = (round(_GAMES * share.value) if share else 0 for share in shares.values())
    crowds = [
        Crowd("Staying wins", stay, stay, "stay", f"{stay} games"),
        Crowd("Switching wins", switch, switch, "switch", f"{switch} games"),
        Crowd("Thrown out", spoiled, 0, "other", f"{spoiled} spoiled"),
    ]
    return Dots(f"{label}: given a goat, switching wins {f.chance(found.win_given_decision.switch)}", crowds)


def what_he_knows(form: Form) -> dict[str, Any]:
    knows = form.read("knows", numbers.probability, "0")
    rules, deal = Rules(host=Host(knows=knows)), Rules(doors=26, opens=(24,), host=PRESETS["fall"])
    cases = {"free": _preset("free"), "reshuffle": Rules(reshuffle=True), "deal": deal}
    return {
        "answer": f.chance(_switch(_after(_preset("fall"), 3))),
        "rules": rules,
        "knowing": _endings("The knowing host", CLASSIC),
        "blind": _endings(f"A host who knows {f.chance(knows)} of the time" if knows else "The blind host", rules),
        "cases": {name: (each, _switch(_after(each, *range(2, 2 + each.opens[0])))) for name, each in cases.items()},
    }


def more_doors(form: Form) -> dict[str, Any]:
    doors = form.whole("doors", 3, _MOST_DOORS, 100)
    opens = 1 if form.choice("opens", "most", "one") == "one" else doors - 2
    (own, other), others = closed_forms.classic_chances(doors, opens), doors - 1 - opens
    rules = Rules(doors=min(doors, MAX_PLAY_DOORS), opens=(1 if opens == 1 else min(doors, MAX_PLAY_DOORS) - 2,))
    picture = None
    if doors <= MAX_PLAY_DOORS:
        found = posterior(rules, explanation.example(rules))
        picture = Stage(
            stage.doors(rules, found.seen, found.chances), f"I opened {f.count(opens, 'door')}.", "You picked door 1."
        )
        for door in picture.doors:
            door.enabled = False
    bars = [
        Bar("Your door", Chance.of(own), "stay"),
        Bar("The door left shut" if others == 1 else "Each other shut door", Chance.of(other), "switch"),
    ]
    bars += [Bar(f"All {others:,} together", Chance.of(other * others), "other")] * (others > 1)
    return {
        "answer": f.chance(closed_forms.classic_chances(100, 98)[1]),
        "rules": rules,
        "picture": picture,
        "bars": Bars(
            f"With {doors:,} doors, switching is {float(other / own):,.9g} times as good",
            bars,
            "Chance of hiding the car",
        ),
        "gain": closed_forms.classic_gain_bits(doors, opens),
        "gains": information_view.gain_by_doors(most=_MOST_DOORS),
    }


def habits(form: Form) -> dict[str, Any]:
    rules = with_bias(CLASSIC, form.read("bias", numbers.probability, "3/4"))
    overall = analyse(rules).win.switch
    bars = [
        Bar(f"He opens {door} ({f.chance(found.evidence)} of games)", _switch(found), "switch")
        for door in (2, 3)
        if (found := possible(rules, Seen(1, (door,))))
    ]
    motives = {
        name: (_preset(name), _switch(_after(_preset(name), 2)), analyse(_preset(name)))
        for name in ("crawl", "hell", "angel")
    }
    return {
        "answer": f.chance(_switch(_after(_preset("crawl"), 3))),
        "rules": rules,
        "bars": Bars(
            f"Whatever his bias, the long run stays at {f.chance(overall)}",
            [*bars, Bar("Over all games", overall, "other")],
            "Chance that switching wins",
        ),
        "motives": motives,
    }


def poker_face(form: Form) -> dict[str, Any]:
    bias, balance = form.read("bias", numbers.probability, "1/2"), equilibrium(DIE_ROLL, 1)
    best = information.best_play(DIE_ROLL, 1, bias)
    grid = [Fraction(step, 12) for step in range(13)]
    line = Series("Best play", [(float(q), float(information.best_play(DIE_ROLL, 1, q))) for q in grid])
    across = Axis("Bias q: the chance of door 2", 0, 1)
    title = f"Best play wins least at q = {f.chance(balance.host.bias)}"
    return {
        "answer": f.chance(information.best_play(DIE_ROLL, 1, HALF)),
        "rules": with_bias(DIE_ROLL, bias),
        "coin": {door: _after(DIE_ROLL, door) for door in (2, 3)},
        "countered": held_to(DIE_ROLL, 1, None),
        "balance": balance,
        "facts": {"Best play wins": f.both(best), "Doubt left": f.bits(information.doubt_left(DIE_ROLL, 1, bias))},
        "wins": Plot(
            title, across, share_axis("Wins, all games"), [line], marks=[(float(bias), float(best), "your q")], tall=9
        ),
        "curve": information_view.curves(DIE_ROLL, picks=(1,)),
    }


def sampling(form: Form) -> dict[str, Any]:
    exact = _after(CLASSIC, 3)
    drawn = sampling_view.compare(
        exact, Seen(1, (3,)), form.whole("samples", 1, MAX_SAMPLES, 100), form.whole("seed", 0, 2**32, 1)
    )
    return {"answer": f.chance(exact.evidence), "rules": CLASSIC, **drawn}


def elsewhere(form: Form) -> dict[str, Any]:
    defaults = {"ill": "0.05", "caught": "0.8", "false_alarms": "0.1"}

    def screening(ill: Fraction, caught: Fraction, false_alarms: Fraction) -> bayes.Update:
        return bayes.update(numbers.on_common_denominator([ill, 1 - ill])[0], [caught, false_alarms])

    found = screening(*(form.read(name, numbers.probability, default) for name, default in defaults.items()))
    people, positives = ([round(_PEOPLE * each) for each in shares] for shares in (found.prior, found.product))
    crowds = [
        Crowd(f"{total:,} {name}", total, lit, tone, f"{lit:,} of them test positive")
        for name, total, lit, tone in zip(("are ill", "are well"), people, positives, ("fifth", "third"), strict=True)
    ]
    names = [name for name, _, _ in bayes_view.EXAMPLES["Three prisoners"][1]]
    return {
        "answer": f.percent(float(screening(*map(Fraction, defaults.values())).posterior[0]), 0),
        "rules": CLASSIC,
        "dots": Dots(
            f"The chance that a positive test is right: {f.both(found.posterior[0])}",
            crowds,
            f"{_PEOPLE:,} people, to the nearest one.",
            50,
        ),
        "prisoners": bayes_view.solve(names, [1, 1, 1], [HALF, ZERO, ONE], "B is named"),
    }


def four_doors(_: Form) -> dict[str, Any]:
    found = _after(Rules(doors=4), 2)
    return {"answer": f.chance(_switch(found)), "rules": found.rules, "working": odds_figures.working(found)}


CHAPTERS = {
    "why-switch": Chapter("Why switch?", "Count the games, list the cases, and choose before you play.", why_switch),
    "bayes": Chapter(
        "Bayes, step by step", "Prior, likelihood, evidence and posterior, one press at a time.", bayes_step_by_step
    ),
    "what-he-knows": Chapter(
        "It matters what the host knows", "The games in which fifty-fifty is right.", what_he_knows
    ),
    "more-doors": Chapter("More doors", "From three to a hundred million.", more_doors),
    "habits": Chapter("Hosts with habits and motives", "This game’s odds against the long run.", habits),
    "poker-face": Chapter("The host who gives nothing away", "A die, a coin, and an equilibrium.", poker_face),
    "sampling": Chapter("Let the computer infer it", "Tell the story, run it, and keep what fits.", sampling),
    "elsewhere": Chapter("The same mistake elsewhere", "A screening test and three prisoners.", elsewhere),
    "four-doors": Chapter("One last question", "Four doors. Did the idea carry over?", four_doors),
}
