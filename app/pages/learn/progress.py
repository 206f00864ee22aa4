"""Which chapters a browser has done. A cookie holds its predictions, so the server stores nothing."""

from dataclasses import dataclass
from typing import Self

from app.pages.learn.chapters import CHAPTERS

COOKIE = "chapters"


@dataclass(frozen=True)
class Progress:
    predictions: dict[str, str]  # by chapter

    @classmethod
    def from_cookie(cls, text: str) -> Self:
        entries = set(text.split("_"))
        predictions = {}
        for slug, chapter in CHAPTERS.items():
            for choice in chapter.choices:
                if _entry(slug, choice) in entries:
                    predictions[slug] = choice
        return cls(predictions)

    @property
    def cookie(self) -> str:
        return "_".join(_entry(slug, choice) for slug, choice in self.predictions.items())

    def predicting(self, slug: str, guess: str) -> "Progress":
        if guess not in CHAPTERS[slug].choices:
            return self
        return Progress(self.predictions | {slug: guess})

    def is_done(self, slug: str) -> bool:
        """A chapter is done once its question has been answered, rightly or not."""
        return slug in self.predictions


def _entry(slug: str, choice: str) -> str:
    """A choice goes by its number, since a cookie cannot hold every character."""
    return f"{slug}.{CHAPTERS[slug].choices.index(choice)}"
