"""The projector. Its token controls nothing, and it shows no name and no student ID."""

from datetime import datetime

from fastapi import Request
from starlette.responses import Response

from app.classroom import access, charts, results
from app.classroom.lessons import QUESTIONS
from app.classroom.results import Overview, StepResults
from app.pages import forms, render
from app.pages.charts.shapes import Figure
from app.pages.classes import cookies
from app.pages.classes.invitation import Invitation, invitation
from app.pages.classes.panels import Panel
from app.pages.routes.console import pasted_token
from app.pages.wording import class_sentences as sentences
from app.pages.wording import words
from app.play.export import moment
from app.store.transaction import Transaction
from app.web import rooms
from app.web.live import Snapshot
from app.web.services import database

router = render.page_router()
_MOST_HOMEWORK_ROWS = 7
_LONG_CAPTION = 170
_LONG_HEADING = 50
_LONG_STORY = 300


class Screen:
    """What the projector says, ready to be laid out."""

    def __init__(self, overview: Overview, invited: Invitation) -> None:
        self.klass = overview.klass
        self.results = overview.for_room
        self.invitation = invited
        self.step = self.klass.step_at(self.klass.step)

        chart = charts.on_projector(self.klass, self.results)
        self.figure: Figure | None = Panel(chart, self.results).figure if chart else None

    @property
    def is_open(self) -> bool:
        return self.results.state == "open"

    @property
    def invites(self) -> bool:
        """A mystery's chart is up while the room still plays, and latecomers still need the way in."""
        if self.results.state == "ended":
            return False
        if self.figure is None:
            return True
        can_join = bool(self.invitation.base) and not self.klass.locked
        return can_join and self.step.kind == "mystery" and not self.klass.self_paced

    @property
    def is_crowded(self) -> bool:
        """Whether it takes smaller type to fit."""
        if self.figure is None:
            return len(self.heading) > _LONG_HEADING or len(self.story) + len(self.premise or "") > _LONG_STORY
        # The note is in type about half the size of the title's.
        return len(self.figure.title) + len(self.figure.note) / 2 > _LONG_CAPTION

    @property
    def head_count(self) -> str:
        return sentences.head_count(self.results.players, "player", self.results.games)

    @property
    def heading(self) -> str:
        if self.results.state == "paused":
            return "Paused"
        if self.results.state == "ended":
            return "That’s the show"
        if self.klass.self_paced:
            return "Work through it at your own pace"
        if self.step.kind == "question":
            return QUESTIONS[self.step.question]
        return self.step.heading

    @property
    def story(self) -> str:
        if self.klass.self_paced or not self.is_open or self.step.kind == "discuss":
            return ""
        if self.step.kind == "mystery":
            return "Three doors and one car. Everyone has the same secret host, and every game is a clue."
        if self.step.groups:
            return f"You are in one of {len(self.step.groups)} groups. Your phone says which."
        return words.story(self.step.rules)

    @property
    def premise(self) -> str | None:
        return sentences.premise(self.step)

    @property
    def done(self) -> int:
        return self.results.steps[self.klass.step - 1].done

    @property
    def how_many_are_done(self) -> str:
        return sentences.how_many_are_done(self.step, self.done, self.results.players)

    @property
    def homework(self) -> list[StepResults]:
        tasks = [step for step in self.results.steps if step.kind != "discuss"]
        return tasks[-_MOST_HOMEWORK_ROWS:]

    @property
    def closes_at(self) -> datetime | None:
        return moment(self.klass.closes_at)


def _overview(tx: Transaction, code: str, token: str | None) -> Overview:
    return results.overview(tx, access.as_projector(tx, code, token).code)


@router.get("/projector/{code}")
async def projector(request: Request, code: str) -> Response:
    token = request.cookies.get("projector")
    if not token:
        action = f"/projector/{cookies.code_in(request)}"
        return render.page(request, "teach/unlock.html", 401, action=action, what="projector")
    overview = await database(request).read(_overview, code, token)
    screen = Screen(overview, invitation(request, overview.klass.code))
    return render.live(request, "class/projector.html", "class/projector_page.html", screen=screen)


@router.post("/projector/{code}")
async def open_with_its_link(request: Request, code: str) -> Response:
    token = pasted_token(await forms.posted(request))
    klass = await database(request).read(access.as_projector, code, token or "-")
    return cookies.keep_projector(request, render.redirect(request, f"/projector/{klass.code}"), klass.code, token)


@router.get("/projector/{code}/live")
async def follow(request: Request, code: str) -> Response:
    token = request.cookies.get("projector")
    klass = await database(request).read(access.as_projector, code, token)
    invited = invitation(request, klass.code)

    def draw(overview: Overview) -> str:
        return render.html(request, "class/projector.html", screen=Screen(overview, invited))

    def draw_once(snapshot: Snapshot[Overview]) -> str:
        return str(snapshot.once(invited, lambda: draw(snapshot.value)))

    if render.wants_stream(request):
        return rooms.follow_class(request, klass, draw_once)
    return render.reply(draw(await database(request).read(_overview, code, token)))
