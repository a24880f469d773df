"""Where the app's own files are: inside the package once installed, beside it in a clone."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

SCENARIOS = _ROOT / "scenarios"
STATIC = _ROOT / "static"
TEMPLATES = _ROOT / "templates"
