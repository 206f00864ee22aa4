"""Imports point one way, as docs/architecture.md draws them."""

import ast
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
HEIGHTS = {"core": 0, "store": 1, "play": 2, "classroom": 3, "settings": 3, "web": 4, "api": 5, "pages": 5}
TOP = 6  # main, cli and whatever else sits beside the layers


def imported_names(source, package):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def layers_used(source, package):
    return {name.split(".")[1] for name in imported_names(source, package) if name.startswith("app.")}


@pytest.mark.parametrize(
    "source",
    ["import app.web.live", "from app import web", "from app.web import live", "from ..web import live"],
)
def test_an_import_is_seen_however_it_is_written(source):
    assert layers_used(source, "app.core") == {"web"}
    assert layers_used(f"def late():\n    {source}", "app.core") == {"web"}


@pytest.mark.parametrize("layer", [name for name in HEIGHTS if (ROOT / "app" / name).is_dir()])
def test_a_layer_imports_only_those_below_it(layer):
    for path in (ROOT / "app" / layer).rglob("*.py"):
        package = ".".join(path.relative_to(ROOT).parent.parts)
        others = layers_used(path.read_text(), package) - {layer}
        assert [other for other in others if HEIGHTS.get(other, TOP) >= HEIGHTS[layer]] == [], path


def test_every_folder_is_a_layer():
    folders = {path.parent.name for path in ROOT.glob("app/*/__init__.py")}
    assert folders == set(HEIGHTS) - {"settings"}
