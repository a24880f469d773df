"""Locates the app's scenarios, manual, static files and templates: in the package, or beside a clone's."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DOCS = _ROOT / "docs"
EXAMPLES = _ROOT / "examples"
SCENARIOS = _ROOT / "scenarios"
STATIC = _ROOT / "static"
TEMPLATES = _ROOT / "templates"
