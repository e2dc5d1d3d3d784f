from django.apps import AppConfig
from django.db.models.signals import post_save


class AuditConfig(AppConfig):
    name = "apps.audit"

    def ready(self) -> None:
        from django.contrib.auth.signals import user_logged_in, user_login_failed

        from apps.audit import recording, watcher

        post_save.connect(watcher.saved)
        user_logged_in.connect(recording.signed_in)
        user_login_failed.connect(recording.sign_in_failed)
