"""The chapters as a list, with how far a learner has got."""

from dataclasses import dataclass
from itertools import pairwise

from app.pages import urls
from app.pages.learn.chapters import CHAPTERS
from app.pages.learn.progress import Progress


@dataclass(frozen=True)
class Entry:
    address: str
    place: str
    title: str
    blurb: str
    is_done: bool


class Contents:
    def __init__(self, progress: Progress) -> None:
        self.entries = {
            slug: Entry(urls.chapter(slug), _place(number), chapter.title, chapter.blurb, progress.is_done(slug))
            for number, (slug, chapter) in enumerate(CHAPTERS.items(), 1)
        }
        self.total = len(self.entries)
        self.done = sum(entry.is_done for entry in self.entries.values())

    @property
    def first_not_done(self) -> Entry | None:
        return next((entry for entry in self.entries.values() if not entry.is_done), None)

    def after(self, slug: str) -> Entry | None:
        for earlier, later in pairwise(self.entries):
            if earlier == slug:
                return self.entries[later]
        return None


def _place(number: int) -> str:
    if number == len(CHAPTERS):
        return "The test"
    return f"Chapter {number}"
