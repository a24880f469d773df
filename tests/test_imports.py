"""The Python modules import one another without circles."""

from graphlib import CycleError, TopologicalSorter

import grimp


def with_packages(module):
    parts = module.split(".")
    return {".".join(parts[:length]) for length in range(1, len(parts) + 1)}


def run_by(module, imported):
    """Return all that a module's imports run. The packages around the module itself have begun already."""
    return imported | ({each for name in imported for each in with_packages(name)} - with_packages(module))


def test_no_module_imports_itself_by_way_of_others():
    """Imports inside functions and under TYPE_CHECKING count, and so does a package's own `__init__.py`."""
    graph = grimp.build_graph("companion", "scenarios", cache_dir=None)
    imports = {
        module: run_by(module, graph.find_modules_directly_imported_by(module)) for module in graph.modules
    }
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        circle = " -> ".join(reversed(error.args[1]))
        raise AssertionError(f"These imports form a circle: {circle}") from None
