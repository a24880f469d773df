"""Compiles the templates once for each version of the app. The worker keeps the result for later starts."""

from jinja2 import FileSystemBytecodeCache

from companion import scenario_files
from companion.files import TEMPLATES
from companion.pages import rendering

_COMPILED = TEMPLATES.with_name("compiled")


def use_compiled_templates() -> None:
    _COMPILED.mkdir(exist_ok=True)
    rendering.use_bytecode_cache(FileSystemBytecodeCache(str(_COMPILED)))


def compile_templates() -> None:
    for scenario in scenario_files.installed().values():
        rendering.compile_all(scenario)
