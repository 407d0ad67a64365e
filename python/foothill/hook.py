"""Importing this module makes a later import of torch_npu set Foothill up.

Every Python program imports it at its start, so it leaves all other imports until then.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False  # importing typing would take milliseconds
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec


class Finder:
    """Watches the imports, and leaves the finding of modules to the other finders."""

    def __init__(self) -> None:
        self.is_active = False

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        # By now PyTorch is loaded, whichever was imported first, and torch_npu's libraries are not.
        if name == "torch_npu._C" and not self.is_active:
            from foothill import activation  # noqa: PLC0415

            self.is_active = activation.activate()
        # torch_npu.npu, through which options are set, is complete when torch_npu asks for this.
        elif name == "torch_npu.optim" and self.is_active:
            from foothill import defaults  # noqa: PLC0415

            defaults.set_options()
        return None


sys.meta_path.insert(0, Finder())
