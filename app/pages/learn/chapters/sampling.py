"""The classic posterior, found by simulation."""

from typing import Any

from app.core.rules import CLASSIC
from app.core.sampling import MAX_SAMPLES
from app.core.seen import Seen
from app.pages import urls
from app.pages.forms import Form
from app.pages.lab import sampling as sampling_view
from app.pages.learn.chapter import NO_LINKS, Chapter, Links, after, read_whole
from app.pages.wording import formats as f

_OPENED = 3
_SEED = 1
_FEWEST_SAMPLES = 10


def explore(form: Form) -> dict[str, Any]:
    samples = read_whole(form, "samples", _FEWEST_SAMPLES, MAX_SAMPLES, 100)
    exact = after(CLASSIC, _OPENED)
    findings = sampling_view.compare(exact, Seen(1, (_OPENED,)), samples or _FEWEST_SAMPLES, _SEED)
    shown = {
        "answer": f.chance(exact.evidence),
        "table": findings.figure("table"),
        "forward": findings.figure("forward"),
    }
    if samples is None:
        return shown | {"links": NO_LINKS, "estimates": None}

    lab = urls.lab_view("sampling", rules=CLASSIC, pick=1, opened=_OPENED, samples=samples, seed=_SEED)
    return shown | {"links": Links(CLASSIC, lab), "estimates": findings.figures}


CHAPTER = Chapter(
    title="Let the computer infer it",
    blurb="Tell the story, run it, and keep what fits.",
    question="What share of the games will it keep?",
    choices=("1/3", "1/2", "2/3"),
    explore=explore,
    fields=("samples",),
)
