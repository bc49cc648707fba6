"""Web pages: the main content, without menus, banners, scripts or markup."""

import codecs
import re
from typing import Any

from keysift import limits
from keysift.errors import import_extra
from keysift.io.decoding import read_text
from keysift.io.file import File, damage_reported

_CHARSET = re.compile(rb"""<meta[^<>]+charset\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_BLOCKS = frozenset({
    "address", "article", "blockquote", "body", "br", "caption", "dd", "details", "div", "dl", "dt",
    "figcaption", "figure", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li",
    "main", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul",
})  # fmt: skip
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_NEVER_TEXT = (
    "//script | //style | //template | //svg | //math | //iframe | //button | //select | //label"
    " | //textarea | //noscript | //pre[code] | //rt | //sup[a] | //*[@hidden]"
    " | //*[@aria-hidden='true'] | //*[contains(translate(@style, ' ', ''), 'display:none')]"
)
_FURNITURE = (
    "//nav | //aside | //footer | //dialog | //header[not(ancestor::article or ancestor::main)]"
    " | //*[@role='navigation' or @role='banner' or @role='contentinfo' or @role='complementary'"
    " or @role='dialog' or @role='search']"
)
_FURNITURE_NAME = re.compile(
    r"(?<![a-z])(nav|navbar|navigation|navbox|menu|breadcrumbs?|sidebar|footer|masthead|cookies?"
    r"|consent|banner|ads?|advert\w*|promo|newsletter|subscribe|share|social|related|comments?"
    r"|popup|modal|toc|editsection|headerlink|sr-only|skip-link)(?![a-z])"
)


def read_document(file: File) -> str:
    lxml = import_extra("lxml.html", "html", f"Reading {file.name}")
    # Saved pages embed their pictures, so a page may be far longer than its text.
    source = read_text(file, _declared_encoding(file), 5 * limits.MAX_DOCUMENT_CHARACTERS)
    parser = lxml.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    with damage_reported(file.name, "HTML"):
        page = lxml.etree.fromstring(source.encode("utf-8"), parser) if source.strip() else None
        if page is None:
            return ""
        _drop(page.xpath(_NEVER_TEXT))
        title = _title(page)
        _drop(page.xpath("//head | //title"))
        _drop_furniture(page)
        landmarks = _landmarks(page)
        blocks = [block for root in landmarks or [page] for block in _blocks(root)]
        texts = [text for _, text in blocks] if landmarks else _main_content(page, blocks, file)
    return "\n\n".join([title, *texts] if title and title not in texts else texts)


def _declared_encoding(file: File) -> str | None:
    declared = _CHARSET.search(file.head[:4096])
    try:
        encoding = codecs.lookup(declared[1].decode()).name if declared else None
        readable = encoding and b"<meta>".decode(encoding) == "<meta>"
    except (LookupError, UnicodeError):
        return None
    if not readable or encoding == "utf-8":
        return None
    return "cp1252" if encoding in ("iso8859-1", "ascii") else encoding  # As browsers do.


def _title(page: Any) -> str:
    """The main heading, or else the window's title without the site's name after it."""
    headings = page.xpath("//article//h1 | //main//h1") or page.xpath("//h1")
    window = " ".join(page.findtext(".//title", "").split())
    for heading in headings:
        text = " ".join(heading.text_content().split())
        # In a site's banner, the heading is the site's name.
        if not heading.xpath("ancestor::header | ancestor::nav") or window.startswith(text):
            return text
    has_own = page.xpath("//article//h1 | //main//h1")
    return "" if has_own else max(re.split(r" [|–—·-] ", window), key=len)


def _size(element: Any) -> int:
    """How much of an element is text outside links."""
    return sum(len(text.strip()) for text in element.xpath(".//text()[not(ancestor::a)]"))


def _drop(elements: list[Any]) -> None:
    for element in elements:
        if element.getparent() is not None and element.tag != "body":
            element.drop_tree()


def _drop_furniture(page: Any) -> None:
    _drop([part for part in page.xpath(_FURNITURE) if not part.xpath(".//main")])
    half, has_article = _size(page) / 2, bool(page.xpath("//article"))

    def is_furniture(part: Any) -> bool:
        names = f"{part.get('class', '')} {part.get('id', '')}".lower()
        if part.tag in ("main", *_HEADINGS) or not _FURNITURE_NAME.search(names):
            return False
        # A section's id may repeat its heading, and a wrapper may be of class "has-sidebar".
        if part.xpath("self::section[not(@class)][h2|h3] | .//main | .//h1"):
            return False
        return _size(part) < half or (has_article and not part.xpath("descendant-or-self::article"))

    _drop(list(filter(is_furniture, page.xpath("//*[@class or @id]"))))


def _landmarks(page: Any) -> list[Any]:
    """The elements that the page itself marks as its content."""
    mains = page.xpath("(//main | //*[@role='main'])[1]")
    scope = mains[0] if mains else page
    articles = scope.xpath(".//article[not(ancestor::article)]")
    whole = _size(scope)
    leading = [article for article in articles if 2 * _size(article) > whole]
    return leading or (mains if whole else [])


def _blocks(root: Any) -> list[tuple[str, str]]:
    """Each block's tag and text, but for blocks that are only links."""
    from lxml.etree import iterwalk

    blocks: list[tuple[str, str]] = []
    pieces: list[str] = []
    unlinked, links = False, 0

    def add(text: str | None) -> None:
        nonlocal unlinked
        if text:
            pieces.append(text)
            unlinked |= not links and any(map(str.isalnum, text))

    for event, element in iterwalk(root, ("start", "end")):
        if element.tag in _BLOCKS or element is root:
            if unlinked or (element.tag in _HEADINGS and event == "end"):
                blocks.append((element.tag, " ".join("".join(pieces).split())))
            pieces.clear()
            unlinked = False
        if element.tag == "a" and element.get("href") is not None:
            links += 1 if event == "start" else -1
        add(element.text if event == "start" else element.tail)
    return [block for block in blocks if block[1]]


def _main_content(page: Any, blocks: list[tuple[str, str]], file: File) -> list[str]:
    """Of a page that marks no content, the blocks that trafilatura takes for it."""
    trafilatura = import_extra("trafilatura", "html", f"Reading {file.name}")
    found = "".join((trafilatura.extract(page, include_comments=False) or "").split())
    kept: list[str] = []
    follows, end = False, len(found)
    for tag, text in reversed(blocks):
        at = found.rfind("".join(text.split())[:60], 0, end)
        end = at if at >= 0 and len(text) > 60 else end
        # A heading belongs with the block after it.
        follows = at >= 0 or (follows and tag in _HEADINGS)
        if follows:
            kept.append(text)
    everything = [text for _, text in blocks]
    return kept[::-1] if 3 * sum(map(len, kept)) > sum(map(len, everything)) else everything
