import hashlib
from itertools import islice
from typing import Any

from django.db import migrations


def add_wordings(apps: Any, schema_editor: Any) -> None:
    Entry, Wording = apps.get_model("bank", "Entry"), apps.get_model("bank", "Wording")
    published = Entry.objects.filter(status="published").values_list("domain", "pk", "spellings")
    wordings = (
        Wording(domain_id=domain, entry_id=entry, key=_digest(spelled))
        for domain, entry, spellings in published.iterator()
        for spelled in spellings.split("\n")
    )
    while batch := list(islice(wordings, 2000)):
        Wording.objects.bulk_create(batch)


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()


class Migration(migrations.Migration):
    dependencies = [("bank", "0004_wordings")]

    operations = [migrations.RunPython(add_wordings, migrations.RunPython.noop)]
