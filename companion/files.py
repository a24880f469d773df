"""Locates the app's scenarios, static files and templates: in an installed package, or beside a clone's."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

SCENARIOS = _ROOT / "scenarios"
STATIC = _ROOT / "static"
TEMPLATES = _ROOT / "templates"
