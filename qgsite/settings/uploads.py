"""What may be uploaded."""

from django.conf import global_settings

from qgsite.settings.folders import env

MAX_UPLOAD_BYTES = env.int("WENQU_MAX_UPLOAD_MB", 50) * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 500
FILE_UPLOAD_HANDLERS = ["qgsite.uploads.SizeLimit", *global_settings.FILE_UPLOAD_HANDLERS]

# What reading one file may take.
READ_MEMORY_BYTES = env.int("WENQU_READ_MEMORY_MB", 3072) * 2**20
READ_SECONDS = env.int("WENQU_READ_MINUTES", 60) * 60
# Hosts and networks that editors may add pages from, though they are not public.
FETCH_ALLOW = env.list("WENQU_FETCH_ALLOW", default=[])
