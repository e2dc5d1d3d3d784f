from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("chat", "0004_more_channels"),
        ("domains", "0002_reviewers_and_invitations"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="exchange",
            name="conversation_digest",
            field=models.CharField(max_length=64),
        ),
        migrations.AddIndex(
            model_name="exchange",
            index=models.Index(
                fields=["conversation_digest", "domain", "created_at"], name="exchange_conversation"
            ),
        ),
    ]
