from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def copy_days(apps: Any, schema_editor: Any) -> None:
    old, new = (apps.get_model("riddles", name) for name in ("Daily", "DailyInLanguage"))
    database = schema_editor.connection.alias
    rows = old.objects.using(database).values("day", "riddle_id", "choices")
    new.objects.using(database).bulk_create(new(**row) for row in rows)


class Migration(migrations.Migration):
    """A day was the key of its one riddle, so the days move to a table with a key of its own."""

    dependencies = [("riddles", "0001_initial")]

    operations = [
        migrations.AddField("riddle", "language", models.CharField(default="zh", max_length=10)),
        migrations.AddField("round", "language", models.CharField(default="zh", max_length=10)),
        migrations.AlterField("riddle", "text", models.CharField("Riddle", max_length=600)),
        migrations.RemoveConstraint("round", "one_daily_each"),
        migrations.AddConstraint(
            "round",
            models.UniqueConstraint(
                fields=("player", "day", "language"), name="one_daily_a_language"
            ),
        ),
        migrations.CreateModel(
            "DailyInLanguage",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("language", models.CharField(default="zh", max_length=10)),
                ("day", models.DateField()),
                ("choices", models.JSONField()),
                (
                    "riddle",
                    models.ForeignKey(
                        "riddles.riddle",
                        django.db.models.deletion.CASCADE,
                        related_name="+",
                        db_index=False,
                    ),
                ),
            ],
        ),
        migrations.RunPython(copy_days, migrations.RunPython.noop),
    ]
