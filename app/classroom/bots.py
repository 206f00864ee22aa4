"""Stand-in students for a rehearsal. Their habits are made up: they start out staying, and come round."""

from app.classroom import answers, games, model, opinions, seats
from app.classroom.model import REHEARSAL_BOT, Class, Player
from app.play.records import RANDOM, Move
from app.store.tokens import derive_id, new_key
from app.store.transaction import Transaction

BOTS = 30
_MOST_OPENINGS = 520  # for each bot in a step, so that a rehearsal never holds up real moves
_MOST_GAMES = 15


def act(tx: Transaction, klass: Class) -> None:
    """Seat the bots if need be, and have them do the current step once."""
    if klass.state(tx.now) != "open":
        return
    step = klass.step_at(klass.step)
    for bot in _seated(tx, klass):
        if step.kind == "question" and answers.of_player(tx, bot, klass.step) is None:
            answers.answer(tx, klass, bot, klass.step, _opinion(klass, bot))
        elif step.is_played and not bot.games_in(klass.step):
            for _ in range(_games_to_play(klass, bot)):
                _play(tx, klass, bot)


def _seated(tx: Transaction, klass: Class) -> list[Player]:
    bots = [player for player in model.roster(tx, klass.code) if player.bot == REHEARSAL_BOT]
    if bots:
        return bots
    return [
        seats.add(tx, klass, derive_id(new_key(), "bot"), new_key(), f"Bot {number}", "", bot=REHEARSAL_BOT)
        for number in range(1, BOTS + 1)
    ]


def _games_to_play(klass: Class, bot: Player) -> int:
    rules = klass.rules_of(klass.step, klass.group_of(bot, klass.step))
    effort = rules.stage_ends[-1] + rules.stages * 3
    if not rules.symmetric:
        effort *= 2
    affordable = max(1, _MOST_OPENINGS // effort)
    return min(klass.step_at(klass.step).games or _MOST_GAMES, _MOST_GAMES, affordable)


def _knew_it(bot: Player) -> bool:
    return bot.seat % 5 == 0


def _switches(bot: Player) -> bool:
    return RANDOM.random() < (0.9 if _knew_it(bot) else min(0.12 + 0.05 * bot.games, 0.85))


def _opinion(klass: Class, bot: Player) -> str:
    step = klass.step_at(klass.step)
    if step.question == "seen_before":
        return "yes" if _knew_it(bot) else "no"
    truth = opinions.switch_wins(step.rules) if _switches(bot) else None
    guess = truth.value if truth else RANDOM.choice([0.5, 0.5, 0.5, 1 / 3])
    if step.question == "chance":
        return f"{guess:.0%}"
    return "no_difference" if guess == 0.5 else "switch" if guess > 0.5 else "stay"


def _play(tx: Transaction, klass: Class, bot: Player) -> None:
    doors = klass.rules_of(klass.step, klass.group_of(bot, klass.step)).doors
    record = games.start(tx, klass, bot, None, RANDOM.randint(1, doors), "browser", klass.step).record
    while record.game.state == "deciding" and (seen := record.game.seen):
        others = [door for door in seen.shut(record.game.rules) if door != seen.holding]
        door = RANDOM.choice(others) if seen.holding in seen.opened or _switches(bot) else seen.holding
        games.play(tx, klass, bot, record, Move("decision", door, len(seen.held) + 1))
