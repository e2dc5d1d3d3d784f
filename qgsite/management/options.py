from django.core.management import CommandParser

from wenqu.packs import languages


def add_languages(parser: CommandParser, purpose: str) -> None:
    parser.add_argument(
        "--language",
        action="append",
        default=[],
        choices=languages(),
        help=f"{purpose}; may be repeated (default: the domains' languages, or else zh)",
    )
