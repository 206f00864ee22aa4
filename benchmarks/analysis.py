"""Posteriors beside pgmpy, simulation beside NumPy, and the lab."""

import random
import statistics
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from app.core.posterior import posterior
from app.core.seen import observe
from app.core.spec import parse_rules
from app.pages.lab.views import VIEWS
from benchmarks.common import fresh_server, median_time, ms, peer_bin, report, run_peer, timed
from benchmarks.peers import numpy_games
from tests.clients import Api

WEIGHTS = random.Random(1).sample(range(1, 1000), 100)
ODD_HOST = {"knows": "7/10", "bias": "1/5", "offers_if_wrong": "1/2"}


def _new_posterior(doors: int) -> object:
    """From the rules object to each door's chance. Nothing on this path is cached."""
    rules = parse_rules({"doors": doors})
    return posterior(rules, observe(rules, 1, (2,))).chances


def posteriors() -> None:
    peer = run_peer(peer_bin("pgmpy") / "python", "pgmpy_posterior.py")
    for doors, target in ((3, 5), (100, 50)):
        own = median_time(partial(_new_posterior, doors), 500)
        ratio = peer[str(doors)] / own
        figure = f"{ms(own)} against {ms(peer[str(doors)])}: {ratio:.0f}× pgmpy"
        report(f"Posterior for new rules, {doors} doors", figure, f"{target}×", ratio >= target)


def simulations() -> None:
    hundred = {"doors": 100, "opens": 98}
    cases = [
        ("10^8 games, 3 doors, classic", {}, "switch", numpy_games.tuned, 10**8, 2),
        (
            "10^8 games, 3 doors, odd host, best play",
            {"prior": [3, 2, 1], "host": ODD_HOST},
            "best",
            numpy_games.tuned,
            10**8,
            2,
        ),
        ("10^8 games, 100 doors, classic", hundred, "switch", numpy_games.tuned, 10**8, 2),
        (
            "10^6 games, 100 weighted doors",
            hundred | {"host": {"prefers": WEIGHTS}},
            "switch",
            numpy_games.door_matrix,
            10**6,
            0.5,
        ),
        (
            "10^6 games, 100 doors, uneven prior",
            hundred | {"prior": WEIGHTS},
            "switch",
            numpy_games.door_matrix,
            10**6,
            0.5,
        ),
    ]
    with fresh_server() as server:
        for name, rules, strategy, peer, games, target in cases:
            theirs = median_time(partial(peer, rules.get("doors", 3), games), 3)
            own = median_time(partial(Api(server).post, "/simulations", rules=rules, strategy=strategy, games=games), 5)
            figure = f"{ms(own)} against {ms(theirs)}: {theirs / own:.1f}× NumPy"
            report(f"{name}, through the API", figure, f"{target}×", theirs / own >= target)


LAB_RULES = {
    "one stage": [
        "",
        "prior=3,2,1&host=max_entropy",
        "doors=6&opens=3&knows=0.7",
        "doors=10",
        "doors=10&opens=8",
        "doors=10&cars=3&opens=4&host=fall",
        "doors=10&opens=2&prior=1,2,3,4,5,6,7,8,9,10",
        "doors=10&opens=5&weights=5,1,4,2,3,9,7,8,6,10",
    ],
    "several stages": [
        "doors=4&opens=1,1",
        "doors=6&opens=1,1,1,1&knows=0.7&weights=1,2,3,4,5,6",
        "doors=6&opens=1,1,1,1",
        "doors=8&opens=3,3",
        "doors=10&opens=1,1,1,1,1,1,1,1",
    ],
}


def lab() -> None:
    with fresh_server() as server:
        for kind, queries in LAB_RULES.items():
            pages = [f"/lab/{view}?{query}" for view in VIEWS for query in queries]
            times = {page: median_time(partial(server.http.get, page), 3) for page in pages}
            slow, worst = sum(each > 0.05 for each in times.values()), max(times.values())
            figure = f"median {ms(statistics.median(times.values()))}; worst {ms(worst)}; {slow} of {len(pages)} over"
            report(f"Lab views, up to 10 doors, {kind}", figure, "50 ms", not slow)
            rough = [page for page in pages if 'id="rough"' in server.http.get(page).text]
            full = [median_time(partial(server.http.get, f"{page}&full=1"), 3) for page in rough]
            report(
                f"The full answer, for the {len(rough)} of them that begin with a quick one",
                f"worst {ms(max(full, default=0))}",
            )
        games = [{"pick": 1, "opened": [2 + n % 2], "cars": [1 + (n % 4 == 1)]} for n in range(10_000)]
        infer = partial(Api(server).post, "/host-inference", candidates=["classic", "fall", {"bias": 0.6}], games=games)
        report("Host inference from 10,000 games", ms(seconds := median_time(infer, 5)), "1 s", seconds < 1)


def isolation() -> None:
    heavy = {"rules": {"doors": 40, "opens": [5, 5], "host": {"knows": 0.5, "prefers": WEIGHTS[:40]}}}
    with fresh_server() as server, ThreadPoolExecutor(24) as pool:
        api, waits = Api(server), []
        running = [pool.submit(api.post, "/analysis", **heavy) for _ in range(24)]
        while not all(each.done() for each in running) and len(waits) < 2000:
            waits.append(timed(partial(api.post, "/games", pick=1)))
    report("Worst move while 24 heavy analyses run", ms(max(waits)), "500 ms", max(waits) < 0.5)
