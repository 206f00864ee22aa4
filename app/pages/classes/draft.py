"""A lesson as it stands in the editor's form, valid or not.

Each step's fields are named by a label that stays with the step, and `order` lists the labels. So moving a step never
moves what was typed into it.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from app.classroom import steps
from app.classroom.lessons import MAX_STEPS, Lesson
from app.classroom.steps.base import MAX_GROUPS
from app.core.errors import Invalid
from app.core.fields import parse
from app.pages.classes.steps import VIEWS, view_of
from app.pages.forms import Form


def prefix(label: str) -> str:
    return f"steps.{label}."


@dataclass
class Draft:
    form: Form
    order: list[str]
    labels_used: int

    @classmethod
    def of(cls, lesson: Lesson) -> Self:
        form = Form({"title": lesson.title, "summary": lesson.summary})
        order = [str(index) for index in range(len(lesson.steps))]
        for label, step in zip(order, lesson.steps, strict=True):
            form.values |= {prefix(label) + name: value for name, value in view_of(step).form_values().items()}
        return cls(form, order, len(order))

    @classmethod
    def posted(cls, form: Form) -> Self:
        order = list(dict.fromkeys(form.get("order").split()))
        kinds = {form.get(prefix(label) + "kind") for label in order}
        if not 1 <= len(order) <= MAX_STEPS or not kinds <= VIEWS.keys():
            raise Invalid("This form is incomplete. Load the lesson again.")
        return cls(form, order, form.whole("labels_used", 1, 10**6))

    def group_count(self, label: str) -> int:
        return self.form.count(prefix(label) + "groups", MAX_GROUPS)

    def kind(self, label: str) -> str:
        return self.form.get(prefix(label) + "kind")

    def heading(self, label: str) -> str:
        """It needs no field to be valid but the question."""
        at = prefix(label)
        if title := self.form.get(at + "title"):
            return title
        with suppress(Invalid):
            return parse(steps.TYPES[self.kind(label)], {"question": self.form.get(at + "question") or None}).heading
        return ""

    def lesson(self) -> Lesson:
        """An error names the form's own field."""
        typed = {
            "title": self.form.get("title"),
            "summary": self.form.get("summary"),
            "steps": [VIEWS[self.kind(label)].read_form(self.form, prefix(label)) for label in self.order],
        }
        try:
            return parse(Lesson, typed)
        except Invalid as error:
            raise Invalid(error.message, self._labelled(error.field or "")) from None

    def _labelled(self, field: str) -> str:
        match field.split(".", 2):
            case ["steps", position, name]:
                return prefix(self.order[int(position)]) + name
        return field

    def apply(self, action: str) -> str | None:
        """Make the change that a button names. Returns the label of a step that now wants editing."""
        verb, _, subject = action.partition(" ")
        if verb == "add" and subject in VIEWS:
            return self._add(subject)
        if subject not in self.order:
            return None
        if verb == "group":
            return self._add_group(subject)
        if verb == "ungroup":
            return self._remove_group(subject)
        self._rearrange(verb, subject)
        return None

    def _rearrange(self, verb: str, label: str) -> None:
        match verb:
            case "up":
                self._move(label, -1)
            case "down":
                self._move(label, 1)
            case "copy":
                self._duplicate(label)
            case "remove" if len(self.order) > 1:
                self.order.remove(label)

    def _insert_label(self, position: int) -> str:
        if len(self.order) == MAX_STEPS:
            raise Invalid(f"A lesson can have at most {MAX_STEPS} steps.")
        label = str(self.labels_used)
        self.labels_used += 1
        self.order.insert(position, label)
        return label

    def _add(self, kind: str) -> str:
        label = self._insert_label(len(self.order))
        values = {"kind": kind, **VIEWS[kind].starts_with}
        self.form.values |= {prefix(label) + name: value for name, value in values.items()}
        return label

    def _move(self, label: str, places: int) -> None:
        position = self.order.index(label)
        self.order.remove(label)
        self.order.insert(max(0, position + places), label)

    def _duplicate(self, label: str) -> None:
        twin = self._insert_label(self.order.index(label) + 1)
        self._copy_fields(prefix(label), prefix(twin))

    def _copy_fields(self, source: str, target: str) -> None:
        values = self.form.values
        values |= {target + name.removeprefix(source): text for name, text in values.items() if name.startswith(source)}

    def _drop_fields(self, start: str) -> None:
        self.form.values = {name: text for name, text in self.form.values.items() if not name.startswith(start)}

    def _add_group(self, label: str) -> str:
        """Each new group starts with the rules of the one before it, and the first with the step's own."""
        at = prefix(label)
        count = self.group_count(label)
        wanted = min(max(2, count + 1), MAX_GROUPS)
        for index in range(count, wanted):
            source = f"{at}groups.{index - 1}.rules." if index else f"{at}rules."
            self._copy_fields(source, f"{at}groups.{index}.rules.")
            self.form.values[f"{at}groups.{index}.name"] = self._unused_group_name(at, index)
        self._drop_fields(f"{at}rules.")
        self.form.values[at + "groups"] = str(wanted)
        return label

    def _unused_group_name(self, at: str, count: int) -> str:
        taken = {self.form.get(f"{at}groups.{index}.name") for index in range(count)}
        names = (f"Group {number}" for number in range(count + 1, 2 * count + 2))
        return next(name for name in names if name not in taken)

    def _remove_group(self, label: str) -> str:
        """One group is no split, so its rules become the step's own."""
        at = prefix(label)
        left = self.group_count(label) - 1
        if left <= 1:
            self._copy_fields(f"{at}groups.0.rules.", f"{at}rules.")
            left = 0
        self.form.values[at + "groups"] = str(left)
        return label
