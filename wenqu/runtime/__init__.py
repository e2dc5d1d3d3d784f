import os

# Both libraries report on their use unless told not to, before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

# Set for the worker, which then gives working memory back after each run, and is 3% slower.
NO_ARENA = "WENQU_NO_ARENA"
