"""The text of one-document files."""

import io

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from keysift import InputError, KeysiftWarning

FIRST = "Divers have planted young corals on a reef that bleaching devastated three summers ago."
SECOND = "The fragments were grown in underwater nurseries, and most are alive after one year."
ARTICLE = f"Coral reefs\n\n{FIRST}\n\n{SECOND}"


@pytest.mark.filterwarnings("ignore::keysift.KeysiftWarning")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_text_is_decoded_and_otherwise_untouched(text_of, encoding):
    text = "„Spaß“ im Café – 5 €\r\nNext\rline\n"
    assert text_of("a.txt", text.encode(encoding)) == text


def test_windows_bytes_late_in_a_utf8_file(text_of):
    start = "café " * 20_000
    assert text_of("a.txt", start.encode() + "crème".encode("cp1252")) == start + "crème"


def test_markdown(text_of):
    source = (
        "---\ntitle: 'Coral reefs'\nlayout: post\n---\n"
        "![badge](b.svg) **Young** [corals](https://example.org/x)[^1] &amp; `algae`\n\n"
        "```python\nimport reef\n```\n<!-- hidden -->\n"
        '<p class="wide">Warm <b>water</b></p>\n\n- [x] one\n- two\n\n| a | b |\n|-|-|\n| c | d |\n'
    )
    blocks = ["Coral reefs", "Young corals & algae", "Warm water", "one", "two", *"abcd"]
    assert text_of("a.md", source).split("\n\n") == blocks


BODY = (
    "<p>Divers have <a href='/x'>planted</a> young cor<b>als</b> on a reef that\n  bleaching "
    f"devastated three summers ago.<sup><a href='#1'>[1]</a></sup></p><p>{SECOND}</p>"
)
HEAD = "<head><title>Coral reefs | Daily</title><style>.x{}</style><script>var a</script></head>"
LINKS = "<ul><li><a href='/'>Home page</a></li><li><a href='/s'>Sport news</a></li></ul>"
PAGES = {
    "landmarks": (
        f"<header><h1>Daily</h1><nav>{LINKS}</nav></header><main><article><h1>Coral reefs</h1>"
        f"<div class='share-bar'>Share this story</div>{BODY}<p hidden>Secret</p></article>"
        "<article><p>Another teaser.</p></article></main><aside>Weather</aside><footer>©</footer>"
    ),
    "classes": (
        f"<div class='page has-sidebar'><div id='top'>{LINKS}</div><div class='cookie-notice'>We "
        f"use cookies.</div><div class='c'><h1>Coral reefs</h1>{BODY}</div>"
        "<div id='sidebar'><p>Our weekly offers are here.</p></div></div>"
    ),
    "tables": f"<form><table><tr><td>{LINKS}</td><td>{BODY}</td></tr></table></form>",
    "long comments": (
        f"<article><h1>Coral reefs</h1>{BODY}</article>"
        f"<div class='comments'>{'<p>What a fine story this is.</p>' * 50}</div>"
    ),
}


@pytest.mark.parametrize("page", PAGES)
def test_html_gives_its_main_content(text_of, page):
    source = f"<!DOCTYPE html><html>{HEAD}<body>{PAGES[page]}</body></html>"
    assert text_of("a.html", source) == text_of("no-extension", source) == ARTICLE


def test_html_fragments_and_declared_encodings(text_of):
    assert text_of("a.html", "<p>Oil&nbsp;&amp; gas<p>Coal") == "Oil & gas\n\nCoal"
    assert text_of("a.html", "") == ""
    page = "<meta charset=windows-1251><p>Разлив нефти</p>"
    assert text_of("a.html", page.encode("cp1251")) == "Разлив нефти"


def pdf(pages, **options):
    """Each page is a list of (height, font size, text), or None for a picture."""
    stream = io.BytesIO()
    canvas = Canvas(stream, **options)
    for page in pages:
        if page is None:
            canvas.drawImage(ImageReader(Image.new("L", (9, 9))), 0, 0, 500, 800)
        for height, size, text in page or []:
            canvas.setFont("Helvetica", size)
            canvas.drawString(72, height, text)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def test_pdf_loses_running_lines_and_rejoins_words(text_of):
    bodies = [
        ["Divers planted heat-tolerant corals in under-", "water nurseries, and these heat-"],
        ["tolerant corals survived. An Anglo-", "French team will repeat the restora-"],
        ["tion on the reefs around the Cape of Good", "Hope when the water has cooled again."],
    ]
    pages = [
        [
            (800, 9, f"Marine Bulletin, volume 3, page {number}"),
            *([(730, 18, "Coral reefs")] if number == 1 else []),
            *((700 - 14 * row, 11, line) for row, line in enumerate(body)),
            (52, 9, "Confidential draft"),
            (40, 9, str(number)),
        ]
        for number, body in enumerate(bodies, 1)
    ]
    assert text_of("a.pdf", pdf(pages)) == (
        "Coral reefs\n\nDivers planted heat-tolerant corals in underwater nurseries, and these "
        "heat-tolerant corals survived. An Anglo-French team will repeat the restoration on the "
        "reefs around the Cape of Good Hope when the water has cooled again."
    )


def test_pdf_loses_headers_that_share_only_a_page_number(text_of):
    headers = ["Reefs 11", "12 Nurseries", "Results 13"]
    text = text_of("a.pdf", pdf([[(800, 11, header), (700, 11, FIRST)] for header in headers]))
    assert text.split() == FIRST.split() * 3


def test_pdf_keeps_a_body_that_starts_high_and_repeats(text_of):
    body = [(770 - 14 * row, 11, line) for row, line in enumerate([FIRST, SECOND] * 3)]
    text = text_of("a.pdf", pdf([[(810, 9, "Marine Bulletin"), *body]] * 3))
    assert "Bulletin" not in text
    assert text.count(FIRST) == text.count(SECOND) == 9


def test_scans_and_locked_pdfs_get_a_message(text_of):
    page = [(700, 11, FIRST)]
    with pytest.raises(InputError, match=r"scan\. Run OCR"):
        text_of("a.pdf", pdf([None, None]))
    with pytest.warns(KeysiftWarning, match="1 of 2 pages"):
        assert text_of("a.pdf", pdf([page, None])) == FIRST
    with pytest.raises(InputError, match="password"):
        text_of("a.pdf", pdf([page], encrypt="secret"))


def test_docx_reads_as_with_changes_accepted(text_of):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Running header"
    document.add_heading("Coral reefs")
    paragraph = document.add_paragraph("Young cor")
    paragraph.add_run("als").bold = True
    for change in ("del><w:r><w:delText> die</w:delText>", "ins><w:r><w:t> thrive</w:t>"):
        tag, inner = change.split(">", 1)
        paragraph._p.append(parse_xml(f"<w:{tag} {nsdecls('w')}>{inner}</w:r></w:{tag}>"))
    for cell, text in zip(document.add_table(1, 2).rows[0].cells, ("Reef", "Area"), strict=True):
        cell.text = text
    stream = io.BytesIO()
    document.save(stream)
    expected = "Coral reefs\n\nYoung corals thrive\n\nReef\n\nArea"
    assert text_of("a.docx", stream.getvalue()) == text_of("unnamed", stream.getvalue()) == expected


def test_corenlp_xml(text_of):
    def sentence(*tokens):
        return "<sentence><tokens>{}</tokens></sentence>".format(
            "".join(
                f"<token><word>{word}</word><CharacterOffsetBegin>{start}</CharacterOffsetBegin>"
                f"<CharacterOffsetEnd>{end}</CharacterOffsetEnd></token>"
                for word, start, end in tokens
            )
        )

    title = sentence(("Oil", 0, 3))
    body = sentence(("It", 4, 6), ("'s", 6, 8), ("-LRB-", 9, 10), ("crude", 10, 15), (".", 15, 16))
    source = f"<root><document><sentences>{title}{body}</sentences></document></root>"
    assert text_of("a.xml", source) == "Oil\n\nIt's (crude."


def test_published_corenlp_xml(text_of, data):
    text = text_of("a.xml", (data / "archives/corenlp/AP880217-0175.xml").read_bytes())
    assert text.startswith("A coalition of members of Congress")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", bytes(range(256)) * 4, "is not text"),
        ("a.doc", b"\xd0\xcf", r"does not read \.doc"),
        ("a.pdf", "Not a PDF", "cannot be read as a PDF"),
        ("a.docx", "Not a zip", "cannot be read as a Word document"),
        ("a.xml", "<feed/>", "not CoreNLP's"),
        ("a.xml", '<!DOCTYPE r [<!ENTITY a "b">]><r>&a;</r>', "cannot be read as XML"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_unreadable_documents(text_of, name, content, message):
    with pytest.raises(InputError, match=message):
        text_of(name, content)
