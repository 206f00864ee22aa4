"""A mystery on the pages."""

from app.pages.classes.steps.play import GameView


class MysteryView(GameView):
    template = "class/steps/mystery.html"
    add_label = "Add a mystery host"

    @property
    def story(self) -> str:
        return "Three doors and one car. Everyone has the same secret host, and every game is a clue."
