"""The chapters in order, by the names of their addresses and templates."""

from app.pages.learn.chapters import (
    bayes,
    elsewhere,
    four_doors,
    habits,
    more_doors,
    poker_face,
    sampling,
    what_he_knows,
    why_switch,
)

CHAPTERS = {
    "why-switch": why_switch.CHAPTER,
    "bayes": bayes.CHAPTER,
    "what-he-knows": what_he_knows.CHAPTER,
    "more-doors": more_doors.CHAPTER,
    "habits": habits.CHAPTER,
    "poker-face": poker_face.CHAPTER,
    "sampling": sampling.CHAPTER,
    "elsewhere": elsewhere.CHAPTER,
    "four-doors": four_doors.CHAPTER,
}
