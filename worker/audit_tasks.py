from apps.audit.recording import expire_events
from worker.sweeper import every

every(3600)(expire_events)
