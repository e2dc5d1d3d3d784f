"""Every setting that an operator may change is read from the environment: see docs/install.md."""

import wenqu.runtime  # noqa: F401  (it turns libraries' telemetry off, for child processes too)
from qgsite.settings.access import *  # noqa: F403
from qgsite.settings.address import *  # noqa: F403
from qgsite.settings.databases import *  # noqa: F403
from qgsite.settings.folders import *  # noqa: F403
from qgsite.settings.monitoring import *  # noqa: F403
from qgsite.settings.pages import *  # noqa: F403
from qgsite.settings.queues import *  # noqa: F403
from qgsite.settings.uploads import *  # noqa: F403
