import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("change", "Made a change"),
                            ("download", "Downloaded a file"),
                            ("sign_in", "Signed in"),
                            ("failed_sign_in", "Gave a wrong password"),
                            ("reset_link", "Made a password reset link"),
                        ],
                        max_length=20,
                    ),
                ),
                ("actor", models.CharField(blank=True, max_length=150)),
                ("key_name", models.CharField(blank=True, max_length=80)),
                ("address", models.GenericIPAddressField(null=True)),
                ("domain_slug", models.CharField(blank=True, max_length=80)),
                ("domain_name", models.CharField(blank=True, max_length=80)),
                ("request", models.TextField()),
                ("subject", models.TextField(blank=True)),
                ("changes", models.JSONField(default=list)),
            ],
            options={
                "ordering": ["-pk"],
                "indexes": [
                    models.Index(fields=["actor", "id"], name="audit_event_actor_991fc6_idx"),
                    models.Index(
                        fields=["domain_slug", "id"], name="audit_event_domain__e0afca_idx"
                    ),
                ],
            },
        ),
    ]
