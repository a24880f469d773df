"""Puts Python for phones in the wheel. Without npm the build goes on without it."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class RuntimeHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        runtime = runpy.run_path(str(Path(self.root, "companion", "offline", "runtime.py")))
        try:
            runtime["install"]()
        except runtime["NoRuntime"] as error:
            self.app.display_warning(str(error))
