from apps.domains.models import Domain
from wenqu.graph.names import alias_relations
from wenqu.packs import Pack
from wenqu.sheets.writing import Sheet

COLUMNS = ("subject", "relation", "object")


def triple_sheet(domain: Domain) -> Sheet:
    """Aliases follow as triples of a naming relation, which an import reads as aliases again."""
    naming = alias_relations(Pack(domain.language))[0]
    triples = domain.triples.order_by("pk").values_list(*COLUMNS)
    aliases = domain.aliases.order_by("pk").values_list("entity", "name")
    named = ((entity, naming, name) for entity, name in aliases)
    return Sheet(COLUMNS, (row for rows in (triples.iterator(), named) for row in rows))
