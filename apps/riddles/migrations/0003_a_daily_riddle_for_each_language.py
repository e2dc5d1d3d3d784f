import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("riddles", "0002_languages")]

    operations = [
        migrations.DeleteModel("Daily"),
        migrations.RenameModel("DailyInLanguage", "Daily"),
        migrations.AlterField(
            "daily",
            "riddle",
            models.ForeignKey(
                "riddles.riddle", django.db.models.deletion.CASCADE, related_name="days"
            ),
        ),
        migrations.AddConstraint(
            "daily", models.UniqueConstraint(fields=("day", "language"), name="one_riddle_a_day")
        ),
    ]
