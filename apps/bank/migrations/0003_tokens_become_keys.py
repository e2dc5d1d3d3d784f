from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("bank", "0002_left_out_rows"), ("keys", "0002_take_in_tokens")]

    operations = [migrations.DeleteModel(name="ApiToken")]
