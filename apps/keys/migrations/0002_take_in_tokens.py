from typing import Any

from django.db import migrations

EDIT = 4


def take_in(apps: Any, schema_editor: Any) -> None:
    """Every token could edit, and its secret goes on working."""
    keys = apps.get_model("keys", "ApiKey").objects
    tokens = apps.get_model("bank", "ApiToken").objects.order_by("pk")
    for token in tokens.values("domain_id", "user_id", "name", "digest", "created_at"):
        keys.create(right=EDIT, **token)


class Migration(migrations.Migration):
    dependencies = [("keys", "0001_initial"), ("bank", "0002_left_out_rows")]

    operations = [migrations.RunPython(take_in, migrations.RunPython.noop)]
