"""Telling a page's own text from the menus, footers and lists of links that surround it."""

import re

from lxml.html import HtmlElement

_FURNITURE = re.compile(
    r"(?:^|[\s_-])(?:nav|navbar|navigation|menu|footer|foot|breadcrumbs?|crumbs?|sidebar|share"
    r"|copyright|cookies?|banner|contentinfo|toolbar|pagination)(?:$|[\s_-])",
    re.IGNORECASE,
)
_OUTER = "//header[not(ancestor::main or ancestor::article or ancestor::section)][not(.//h1)]"
# Whatever its name, a part with this share of the page's words is content.
CONTENT_SHARE = 0.5
# A menu has this many links, which make up this share of its words.
FEWEST_LINKS, LINKED = 3, 0.7


def main_content(root: HtmlElement) -> HtmlElement:
    total = _unlinked(root)
    named = (e for e in root.iterdescendants() if e.tag != "body" and _is_furniture(e))
    for element in [*named, *root.xpath(_OUTER)]:
        if _unlinked(element) <= total * CONTENT_SHARE and element.getparent() is not None:
            element.drop_tree()
    total = _unlinked(root)
    for path in ("//main|//*[@role='main']", "//article"):
        if len(found := root.xpath(path)) == 1 and _unlinked(found[0]) > total * CONTENT_SHARE:
            return found[0]
    for element in list(root.iter("ul", "div", "p", "dl")):
        if total and _is_menu(element) and element.getparent() is not None:
            element.drop_tree()
    return root


def _is_furniture(element: HtmlElement) -> bool:
    names = " ".join(element.get(key, "") for key in ("id", "class", "role"))
    return element.tag in ("nav", "footer") or bool(_FURNITURE.search(names))


def _is_menu(element: HtmlElement) -> bool:
    links = _links(element)
    # The innermost, so that text beside a long menu is not taken with it.
    if len(links) < FEWEST_LINKS or element.xpath("boolean(.//ul|.//p|.//table|.//h1)"):
        return False
    return sum(map(_length, links)) > _length(element) * LINKED


def _links(element: HtmlElement) -> list[HtmlElement]:
    """Those that lead to other pages: the questions of a folding list are links too."""
    local = ("#", "javascript:")
    return [a for a in element.iter("a") if not (a.get("href") or "#").startswith(local)]


def _length(element: HtmlElement) -> int:
    return len("".join(element.text_content().split()))


def _unlinked(element: HtmlElement) -> int:
    return _length(element) - sum(map(_length, _links(element)))
