"""Addresses have one home."""

from app.core.spec import parse_rules
from app.pages import assets, render, urls
from app.pages.routes import PAGE_ROUTERS


def test_an_address_fills_its_gaps_and_leaves_out_blank_fields():
    assert urls.player("ABCDE", "a/b", find="Ada L", skip=None, just="") == "/teach/ABCDE/players/a%2Fb?find=Ada+L"


def test_rules_are_spelt_out_before_the_other_fields():
    rules = parse_rules({"doors": 4, "host": "fall"})
    assert urls.lab_view("posterior", rules=rules, pick=2) == "/lab/posterior?doors=4&host=fall&pick=2"


def test_a_template_puts_every_address_behind_the_prefix():
    template = render.environment("/monty").from_string("{{ urls.console('ABCDE') }} {{ urls.public(prepared) }}")
    assert template.render(prepared=urls.learn()) == "/monty/teach/ABCDE /monty/learn"


def test_every_route_has_a_name():
    routes = {route.path for router in PAGE_ROUTERS if router is not assets.router for route in router.routes}
    assert routes <= {page.pattern for page in urls.PAGES.values()}
