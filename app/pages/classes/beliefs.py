"""What a class answered, before and after, and against what it then did."""

from app.classroom.lessons import OPTIONS
from app.classroom.opinions import QuestionResults
from app.classroom.results import Results, StepResults
from app.core.chance import Chance
from app.pages import formats as f
from app.pages.charts import Bar, Bars, Figure

_TONES = {"stay": "stay", "switch": "switch"}


def _label(question: QuestionResults, answer: str) -> str:
    return OPTIONS.get(question.question, {}).get(answer, answer)


def _answer_bars(question: QuestionResults, when: str = "") -> list[Bar]:
    total = sum(question.answers.values())
    return [
        Bar(
            when + _label(question, answer),
            Chance(count / total, None) if total else None,
            _TONES.get(answer, "accent"),
            text=f"{count:,} of {total:,}",
        )
        for answer, count in question.answers.items()
    ]


def _gist(question: QuestionResults) -> str:
    if not (total := sum(question.answers.values())):
        return "no answers yet"
    if question.mean is not None:
        return f"the mean answer was {f.percent(question.mean, 0)}"
    if question.question == "seen_before":
        return f"{f.percent(question.answers['yes'] / total, 0)} had seen it before"
    return f"{f.percent(question.answers['switch'] / total, 0)} would switch"


def _truth(question: QuestionResults) -> str:
    return f"Given the choice, switching wins {f.both(question.switch_wins)}." if question.switch_wins else ""


def _behaviour(question: QuestionResults) -> Bars | None:
    rates = {each.answer: f.percent(each.rate.value, 0) for each in question.behaviour}
    names, title = {"yes": "Knew the game", "no": "Newcomers"}, "What people said, against what they then did"
    if "no" in rates:
        title = f"{rates['no']} of newcomers switched" + (f", and {rates['yes']} of the rest" if "yes" in rates else "")
    elif "switch" in rates:
        title = f"Of those who said “switch”, {rates['switch']} then did"
    bars = [
        Bar(label, each.rate, "switch", text=f"{each.switched:,} of {each.players:,}")
        for each in question.behaviour
        for label in [names.get(each.answer) or f"Said: {_label(question, each.answer)}"]
    ]
    return Bars(title, bars, "Players who switched at their next free choice") if bars else None


def of_question(found: Results, step: StepResults, question: QuestionResults) -> dict[str, Figure | None]:
    same = (each.question for each in found.steps[: step.step - 1] if each.question)
    before = next((each for each in same if (each.question, each.rules) == (question.question, question.rules)), None)
    answers = Bars(
        f.sentence(_gist(question)), _answer_bars(question), "Share of answers", f"{step.title} {_truth(question)}"
    )
    if before and question.question != "seen_before":
        if question.mean is None:
            pairs = zip(_answer_bars(before, "Before: "), _answer_bars(question, "After: "), strict=True)
            bars, axis = [bar for pair in pairs for bar in pair], "Share of answers"
        else:
            means = {"Before": before, "After": question}
            bars = [
                Bar(
                    when,
                    None if q.mean is None else Chance(q.mean, None),
                    "accent",
                    q.switch_wins,
                    f"{sum(q.answers.values()):,} answers",
                )
                for when, q in means.items()
            ]
            axis = "Mean answer: the chance that switching wins"
        answers = Bars(f"Before, {_gist(before)}. After, {_gist(question)}", bars, axis, _truth(question))
    name = {"seen_before": "Seen it before", "choice": "Stay or switch", "chance": "The chance"}[question.question]
    behaviour = "Newcomers" if question.question == "seen_before" else "Belief against behaviour"
    return {f"{name}{', before and after' * bool(before)}": answers, behaviour: _behaviour(question)}
