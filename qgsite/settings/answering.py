"""A large model, for those who have one."""

from qgsite.settings.folders import env

LLM_URL = env.str("WENQU_LLM_URL", "")
