from django.db import migrations, models

CHANNELS = ["page", "api", "command", "widget", "openai", "mcp", "wechat"]


class Migration(migrations.Migration):
    dependencies = [("chat", "0003_log_index")]

    operations = [
        migrations.AlterField(
            model_name="exchange",
            name="channel",
            field=models.CharField(choices=[(c, c.title()) for c in CHANNELS], max_length=10),
        ),
    ]
