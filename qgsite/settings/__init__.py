"""Every setting that an operator may change is read from the environment: see docs/install.md."""

from qgsite.settings.access import *  # noqa: F403
from qgsite.settings.folders import *  # noqa: F403
from qgsite.settings.pages import *  # noqa: F403
from qgsite.settings.servers import *  # noqa: F403
from qgsite.settings.uploads import *  # noqa: F403
