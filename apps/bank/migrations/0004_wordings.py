import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("bank", "0003_tokens_become_keys"),
        ("domains", "0002_reviewers_and_invitations"),
    ]

    operations = [
        migrations.CreateModel(
            name="Wording",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=32)),
                (
                    "domain",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="wordings",
                        to="domains.domain",
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="bank.entry",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["domain", "key"], name="bank_wordin_domain__02d12e_idx"),
                    models.Index(fields=["domain", "id"], name="bank_wordin_domain__a704af_idx"),
                ],
            },
        ),
    ]
