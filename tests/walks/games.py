"""What the walks of solo play, a seat and the matches share: pressing doors, and counting the moves."""

import json

from app.store import tables
from tests.clients import read_all
from tests.walks.walker import Walker

DOORS = "#stage[data-turn] .door button:enabled"


def moves_in(state):
    return ("pick" in state) + len(state.get("held", ()))


class GameWalker(Walker):
    moves_made = 0

    def owner(self):
        raise NotImplementedError

    def moves_stored(self):
        games = [row for row in read_all(self.server.database, tables.games) if row["owner"] == self.owner()]
        return sum(moves_in(json.loads(row["state"])) for row in games)

    def press(self, page=None):
        if door := self.choose(DOORS, page):
            self.moves_made += 1
            self.click(door)
        elif way := self.choose(self.other_ways(), page):
            self.click(way)

    def other_ways(self):
        return "#again"

    def press_twice_while_waiting(self):
        """The second press is made before the host's move is seen, so it must count for nothing."""
        with self.slow_replies():
            second = self.choose(DOORS)
            self.press()
            if second:
                second.evaluate("door => door.click()")

    def press_in_two_tabs(self):
        """This tab is then a move behind, so its own press must count for nothing, and leave a way on."""
        door = self.choose(DOORS)
        if not door:
            return
        with self.second_tab() as tab:
            self.press(tab)
            self.settle(tab)
        self.click(door)

    def play_on(self):
        """Several games in a row, with nothing in between that would put the page right."""
        for _ in range(9):
            self.press()
            self.settle()
            self.check_the_area()

    def game_actions(self):
        return {self.play_on: 3, self.press_twice_while_waiting: 2, self.press_in_two_tabs: 2}

    def check_the_stage(self):
        assert self.page.locator("#doors").is_visible()
        assert self.page.locator(f"{DOORS}, #again").filter(visible=True).count()

    def check_the_moves(self):
        assert self.moves_stored() == self.moves_made
