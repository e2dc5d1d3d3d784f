import shutil
from functools import partial
from typing import Any

from django.apps import AppConfig
from django.db import transaction
from django.db.models.signals import post_delete


class BankConfig(AppConfig):
    name = "apps.bank"

    def ready(self) -> None:
        post_delete.connect(_delete_index, sender="domains.Domain")


def _delete_index(instance: Any, **kwargs: Any) -> None:
    from apps.bank.serving import bank_folder

    transaction.on_commit(partial(shutil.rmtree, bank_folder(instance), ignore_errors=True))
