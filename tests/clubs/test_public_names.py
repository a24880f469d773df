"""Every name and macro that release 0.1.0's scenario folders use still exists, and takes their arguments.

A random game misses some branches of the rules. These tests read the source, so they miss none.
"""

import ast
import inspect
import pkgutil
import re
from operator import attrgetter
from random import Random

from jinja2 import Environment, nodes

from companion.engine.dice import Dice
from companion.engine.game import Game
from companion.engine.rules import Rules
from companion.files import TEMPLATES
from companion.pages.page import Page
from tests.clubs.archive import texts
from tests.support.playing import CONTEXT
from tests.support.table import Table


def imported_names(module):
    """Return the dotted name of everything that a module imports from `companion`, by its local name."""
    return {
        alias.asname or alias.name: f"{node.module}.{alias.name}"
        for node in ast.walk(module)
        if isinstance(node, ast.ImportFrom) and node.level == 0 and node.module.startswith("companion")
        for alias in node.names
    }


def dotted_name(node, imported):
    """Return the dotted name of an expression such as `cups.draw`, or None if it is not from `companion`."""
    if isinstance(node, ast.Name):
        return imported.get(node.id)
    if isinstance(node, ast.Attribute) and (owner := dotted_name(node.value, imported)):
        return f"{owner}.{node.attr}"
    return None


def python_uses():
    """Return the dotted names that the folders use, and their calls as (dotted name, call)."""
    names, calls = set(), []
    for module in map(ast.parse, texts(".py")):
        imported = imported_names(module)
        names.update(imported.values())
        for node in ast.walk(module):
            if name := dotted_name(node, imported):
                names.add(name)
            if isinstance(node, ast.Call) and (name := dotted_name(node.func, imported)):
                calls.append((name, node))
    return names, calls


def macro_calls():
    """Return the panels' calls of `ui` macros as (macro's name, call)."""
    return [
        (call.node.attr, call)
        for text in texts(".html")
        for call in Environment().parse(text).find_all(nodes.Call)
        if isinstance(call.node, nodes.Getattr) and call.node.node == nodes.Name("ui", "load")
    ]


def exists(name):
    try:
        pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return False
    return True


def test_every_name_still_exists():
    names, _ = python_uses()
    assert {"companion.engine.rules.Rules", "companion.engine.fate.dice"} <= names
    assert [name for name in sorted(names) if not exists(name)] == []


def test_the_objects_that_rules_and_panels_are_given_keep_their_attributes():
    table = Table("causeway")
    game, view = Game(table.scenario, table.state), table.view()
    game.dice = Dice(Random, Random)
    given = {"game": game, "rules": Rules(), "view": view, "page": Page(view, CONTEXT, "", "./", "")}
    pattern = r"(?<![\w.])(game|rules|view|page)\.((?:(?:scenario|step|dice|view|visit)\.)*[a-z_]+)"
    used = {found for text in texts(".py") + texts(".html") for found in re.findall(pattern, text)}
    assert {("game", "dice.roll"), ("rules", "keeps"), ("page", "form_for")} <= used
    for name, attribute in sorted(used):
        attrgetter(attribute)(given[name])  # This raises AttributeError for one that is gone.


def test_every_function_still_takes_its_arguments():
    _, calls = python_uses()
    assert calls
    refused = set()
    for name, call in calls:
        function = pkgutil.resolve_name(name)
        if isinstance(function, type) and issubclass(function, dict):
            continue  # A TypedDict has no signature.
        positional = [each for each in call.args if not isinstance(each, ast.Starred)]
        keywords = {each.arg: each for each in call.keywords if each.arg}
        try:
            inspect.signature(function).bind_partial(*positional, **keywords)
        except TypeError as error:
            refused.add(f"{name}: {error}")
    assert refused == set()


def test_every_macro_still_exists_and_takes_its_arguments():
    controls = Environment().parse((TEMPLATES / "controls.html").read_text(encoding="utf-8"))
    macros = {macro.name: macro for macro in controls.find_all(nodes.Macro)}
    calls = macro_calls()
    assert {"tap", "form"} <= {name for name, _ in calls} <= set(macros)
    for name, call in calls:
        parameters = [each.name for each in macros[name].args]
        used = {each.name for each in macros[name].find_all(nodes.Name)}
        assert len(call.args) <= len(parameters), name
        assert "kwargs" in used or {each.key for each in call.kwargs} <= set(parameters), name
