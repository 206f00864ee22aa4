"""The rules form, drawn by its macro and sent back as a browser without scripts would."""

from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlsplit

import pytest

from app.core.errors import Invalid
from app.core.rules import PRESETS, Rules
from app.core.spec import parse_rules
from app.pages import forms, render, urls
from app.pages.forms import Form
from tests.core.cases import random_rules

TABLE = "0 1 1|0 0 1|0 1 0|0 0 1|1 0 1|1 0 0|0 1 0|1 0 0|1 1 0"


class Fields(HTMLParser):
    """What a browser would send."""

    def __init__(self, html):
        super().__init__()
        self.values = {}
        self.open = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        field = dict(attributes)
        if tag in ("select", "textarea"):
            self.open = (tag, field["name"])
        elif tag == "option" and ("selected" in field or self.open[1] not in self.values):
            self.values[self.open[1]] = field["value"]
        elif tag == "input" and "name" in field and ("checked" in field or field["type"] in ("text", "hidden")):
            self.values[field["name"]] = field["value"]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] = data.replace("\n", "\r\n")


def address(query):
    return Form(dict(parse_qsl(query)))


def drawn(form, prefix=""):
    macros = render.environment("").get_template("macros/forms.html").module
    return Fields(str(macros.rules(form, prefix))).values


class Screen:
    """The game page and the lab spell the rules out before they draw them. The editor draws what was posted."""

    def __init__(self, prefix, query=""):
        self.prefix = prefix
        self.values = {}
        self.send(**dict(parse_qsl(query)))

    def send(self, **changes):
        self.form = Form(self.values | {self.prefix + name: text for name, text in changes.items()})
        try:
            self.rules = forms.rules_from(self.form, self.prefix) if self.prefix else forms.spelt_out(self.form)
        except Invalid as error:
            self.rules = None
            self.form.note(error)
        self.values = drawn(self.form, self.prefix)
        return self.rules

    def __getitem__(self, name):
        return self.values.get(self.prefix + name, "")


@pytest.fixture(params=["", "steps.0.rules."], ids=["address", "editor"])
def prefix(request):
    return request.param


def with_host(**settings):
    return parse_rules({"host": settings})


@pytest.mark.parametrize(
    ("query", "document"),
    [
        ("host=crawl", {"host": "crawl"}),
        ("host=Max-Entropy&prior=3,2,1", {"host": "max_entropy", "prior": [3, 2, 1]}),
        ("prior=3,2,1&bias=3/4", {"prior": [3, 2, 1], "host": {"bias": "3/4"}}),
        ("host=hell&knows=7/10", {"host": {"knows": "7/10", "offers_if_wrong": 0}}),
        ("host=fall&knows=1", {}),
        ("host=free&may_open_pick=no", {}),
        ("host=crawl&prefers=even", {}),
        ("host=crawl&weights=4,3,1", {"host": {"prefers": [4, 3, 1]}}),
        ("prefers=4,3,1", {"host": {"prefers": [4, 3, 1]}}),
        ("prefers=even&bias=1/4", {"host": {"bias": "1/4"}}),
        ("doors=5&bias=0.5", {"doors": 5}),
        ("weights=4,3,1&bias=0.5", {"host": {"prefers": [4, 3, 1]}}),
    ],
)
def test_a_released_address_keeps_its_meaning(prefix, query, document):
    screen = Screen(prefix, query)
    assert screen.rules == parse_rules(document)
    assert screen.send() == parse_rules(document)


def test_a_bias_replaces_the_lazy_hosts_habit():
    assert forms.rules_from(address("host=crawl&bias=1/2")) == Rules()
    assert forms.rules_from(address("host=crawl&bias=3/4")) == with_host(bias="3/4")


def test_the_list_names_what_is_in_force(prefix):
    screen = Screen(prefix, "host=hell")
    assert (screen["host"], screen["offers_if_wrong"]) == ("hell", "0")

    assert screen.send(knows="70%") == with_host(knows="7/10", offers_if_wrong=0)
    assert (screen["host"], screen["knows"], screen["offers_if_wrong"]) == ("custom", "70%", "0")

    assert screen.send(knows="0", offers_if_wrong="") == Rules(host=PRESETS["fall"])
    assert screen["host"] == "fall"


@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.parametrize(
    "query", ["knows=7/10&offers_if_wrong=0", "bias=3/4", "weights=4,3,1&may_open_pick=yes", f"table={TABLE}"]
)
def test_choosing_a_preset_replaces_the_host_whole(prefix, query, name):
    screen = Screen(prefix, f"prior=3,2,1&{query}")
    chosen = Rules(prior=(3, 2, 1), host=PRESETS[name])
    assert screen.send(host=name) == chosen
    assert screen["host"] == name
    assert screen.send() == chosen


def test_a_setting_changed_along_with_the_preset_counts(prefix):
    screen = Screen(prefix, "host=hell&bias=3/4")
    assert screen.send(host="angel", knows="1/2") == with_host(knows="1/2", offers_if_right=0)
    assert screen.send(host="crawl", prefers="bias", bias="1/4") == with_host(bias="1/4")


def test_only_the_chosen_way_of_choosing_a_door_counts(prefix):
    screen = Screen(prefix, "bias=3/4")
    assert screen["prefers"] == "bias"
    assert screen.send(prefers="weights", weights="4 3 1", table="junk") == with_host(prefers=[4, 3, 1])
    assert screen.send(prefers="highest") == with_host(prefers="highest")
    assert screen.send(prefers="even", bias="junk") == Rules()


@pytest.mark.parametrize("way", ["bias", "weights", "table"])
def test_a_way_stays_chosen_while_its_field_is_blank(prefix, way):
    screen = Screen(prefix, "host=crawl")
    screen.send(prefers=way)
    assert screen["prefers"] == way


@pytest.mark.parametrize("typed", ["0", "1", "1 ", "1/", "0.", "100%"])
def test_typing_is_never_rewritten(prefix, typed):
    screen = Screen(prefix, "host=hell")
    screen.send(knows=typed)
    assert screen["knows"] == typed


def test_a_refused_form_means_the_same_when_sent_again(prefix):
    screen = Screen(prefix, "host=hell&knows=7/10")
    assert screen.send(host="angel", doors="2") is None
    assert screen.send(doors="3") == Rules(host=PRESETS["angel"])


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("host=monty", "host"),
        ("weights=1,2", "weights"),
        ("prefers=nonsense", "weights"),
        ("doors=4&bias=1/4", "bias"),
        ("table=[[", "table"),
        ("prefers=table", "table"),
        (f"host=fall&table={TABLE}", "knows"),
        (f"host=free&table={TABLE}", "may_open_pick"),
    ],
)
def test_an_error_is_at_a_field_in_sight(prefix, query, field):
    screen = Screen(prefix, query)
    assert list(screen.form.errors) == [prefix + field]
    assert "_" not in screen.form.errors[prefix + field]
    assert field not in ("bias", "weights", "table") or screen["prefers"] == field


def test_any_rules_survive_their_link_the_form_and_the_labs_address():
    for seed in range(150):
        rules = random_rules(seed)
        screen = Screen("", urlsplit(urls.game(rules=rules)).query)
        assert screen.rules == rules
        assert screen.send() == rules
        assert forms.rules_from(Form(screen.form.shared)) == rules


@pytest.mark.parametrize("query", ["", "host=crawl", "host=hell", "prior=3,2,1&bias=3/4", "doors=100&opens=98"])
def test_an_address_stays_short(query):
    screen = Screen("", query)
    screen.send()
    assert urlsplit(urls.game(rules=screen.rules)).query == query
    assert screen.form.shared == dict(parse_qsl(query))


@pytest.mark.parametrize("query", ["doors=2", "doors=x", "doors=101", "doors=5000", "doors=500&opens=600"])
def test_play_names_only_the_doors_that_it_takes(prefix, query):
    form = Form({prefix + name: text for name, text in parse_qsl(query)})
    with pytest.raises(Invalid, match=r"to 100\b") as caught:
        forms.playable_rules_from(form, prefix)
    assert caught.value.field == f"{prefix}doors"
    assert "1,000" not in caught.value.message


def test_rules_sent_as_json_are_refused_at_their_own_field():
    form = Form({"rules": '{"doors": 500, "host": "fall"}', "cars": "2"})
    with pytest.raises(Invalid) as caught:
        forms.playable_spelt_out(form)
    assert caught.value.field == "doors"
    assert form.values == {"doors": "500", "host": "fall"}
