"""Results and state, turned into Discord's markdown. Each game registers its own wording."""

import pkgutil
from importlib import import_module

for _module in pkgutil.walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)
