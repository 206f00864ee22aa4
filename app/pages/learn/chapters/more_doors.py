"""The classic host with any number of doors."""

from dataclasses import dataclass
from typing import Any

from app.core import closed_forms
from app.core.chance import Chance
from app.core.posterior import posterior
from app.core.rules import MAX_DOORS, MAX_PLAY_DOORS, Rules
from app.core.seen import Seen
from app.pages import urls
from app.pages.charts import doubt
from app.pages.charts.shapes import Bar, Bars
from app.pages.forms import Form
from app.pages.game import stage
from app.pages.game.stage import Stage
from app.pages.learn.chapter import NO_LINKS, Chapter, Links, read_option, read_whole
from app.pages.wording import formats as f

_MOST_DOORS = 10**8


@dataclass(frozen=True)
class _Game:
    """Door 1 is picked. The host opens one door, or all the others but one."""

    doors: int
    opens: int

    @property
    def rules(self) -> Rules:
        return Rules(doors=self.doors, opens=(self.opens,))

    @property
    def others_shut(self) -> int:
        return self.doors - 1 - self.opens

    @property
    def opened(self) -> list[range]:
        """As runs, since there may be a hundred million."""
        if self.opens == 1:
            return [range(2, 3)]
        skipped = self.doors * 3 // 4
        return [range(2, skipped), range(skipped + 1, self.doors + 1)]


def _headline(game: _Game) -> str:
    others = game.doors - 1
    if game.others_shut == 1:
        return f"With {game.doors:,} doors, switching is {others:,} times as good as staying"
    return f"With {game.doors:,} doors, switching wins {others:,} times for every {game.others_shut:,} wins by staying"


def _bars(game: _Game) -> Bars:
    own, other = closed_forms.classic_chances(game.doors, game.opens)
    bars = [Bar("Your door", Chance.of(own), "stay")]
    if game.others_shut == 1:
        bars.append(Bar("The door left shut", Chance.of(other), "switch"))
    else:
        bars.append(Bar("Each other shut door", Chance.of(other), "switch"))
        bars.append(Bar(f"Those {game.others_shut:,} together", Chance.of(other * game.others_shut), "other"))
    return Bars(_headline(game), bars, "Chance of hiding the car")


def _where_it_goes(game: _Game) -> str:
    if game.doors == 3:
        return "With three doors, one is all that he can open, and its share goes to the one that he skips."
    if game.others_shut == 1:
        return f"Here the shares of {game.opens:,} doors all land on the one that he skips."
    return f"Here one door’s share is spread over {game.others_shut:,} doors, so switching helps less."


def _picture(game: _Game) -> Stage | None:
    if game.doors > MAX_PLAY_DOORS:
        return None
    seen = Seen(1, tuple(door for run in game.opened for door in run))
    doors = stage.doors(game.rules, seen, posterior(game.rules, seen).chances)
    for door in doors:
        door.enabled = False
    return Stage(doors, f"I opened {f.count(game.opens, 'door')}.", "You picked door 1.")


def _typed(run: range) -> str:
    """As the lab reads a run of doors."""
    if len(run) == 1:
        return str(run[0])
    return f"{run[0]}-{run[-1]}"


def _links(game: _Game) -> Links:
    if game.doors > MAX_DOORS:
        return Links(note=f"A game can be played with up to {MAX_PLAY_DOORS} doors, and the lab takes {MAX_DOORS:,}.")
    lab = urls.lab_view("posterior", rules=game.rules, pick=1, opened=" ".join(map(_typed, game.opened)))
    if game.doors > MAX_PLAY_DOORS:
        return Links(lab=lab, note=f"A game can be played with up to {MAX_PLAY_DOORS} doors.")
    return Links(game.rules, lab)


def explore(form: Form) -> dict[str, Any]:
    doors = read_whole(form, "doors", 3, _MOST_DOORS, 100)
    opens_one = read_option(form, "opens", "most", "one") == "one"
    _, skipped_of_a_hundred = closed_forms.classic_chances(100, 98)
    shown = {
        "answer": f.chance(skipped_of_a_hundred),
        "gains": doubt.gain_by_doors(most=_MOST_DOORS),
        "most_drawn": MAX_PLAY_DOORS,
    }
    if doors is None:
        return shown | {"links": NO_LINKS, "bars": None}

    game = _Game(doors, 1 if opens_one else doors - 2)
    return shown | {
        "links": _links(game),
        "bars": _bars(game),
        "picture": _picture(game),
        "where_it_goes": _where_it_goes(game),
        "gain": closed_forms.classic_gain_bits(game.doors, game.opens),
    }


CHAPTER = Chapter(
    title="More doors",
    blurb="From three to a hundred million.",
    question="What is the chance that the car is behind the door he skipped?",
    choices=("1/100", "1/2", "99/100"),
    explore=explore,
    fields=("doors", "opens"),
)
