from typing import Any

from django.db import migrations, models

from wenqu.packs import languages
from wenqu.parsing.language import foreign_language_of


def judge_earlier_uploads(apps: Any, schema_editor: Any) -> None:
    versions = apps.get_model("documents", "Version").objects
    passages = apps.get_model("documents", "Passage")._base_manager.order_by("position")
    known = versions.filter(domain__language__in=languages())
    for pk, language in list(known.values_list("pk", "domain__language")):
        texts = list(passages.filter(version=pk).values_list("text", flat=True))
        if found := foreign_language_of(texts, language):
            versions.filter(pk=pk).update(foreign_language=found)


class Migration(migrations.Migration):
    dependencies = [("documents", "0002_figures_corrections_and_addresses")]

    operations = [
        migrations.AddField(
            model_name="version",
            name="foreign_language",
            field=models.CharField(blank=True, max_length=10),
        ),
        migrations.RunPython(judge_earlier_uploads, migrations.RunPython.noop),
    ]
