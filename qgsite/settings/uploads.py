"""What may be uploaded."""

from django.conf import global_settings

from qgsite.settings.folders import env

MAX_UPLOAD_BYTES = env.int("WENQU_MAX_UPLOAD_MB", 50) * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 500
FILE_UPLOAD_HANDLERS = ["qgsite.uploads.SizeLimit", *global_settings.FILE_UPLOAD_HANDLERS]
