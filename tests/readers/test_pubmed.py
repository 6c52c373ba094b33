import socket

import pytest

from benchmarks.day_file import day_file
from genonym.errors import InputError
from genonym.readers import find_sources, read_records
from genonym.records import BadRecord, Deletion, Document
from tests.support.articles import citation, deletion, write_pubmed

MATH = '<mml:math xmlns:mml="http://www.w3.org/1998/Math/MathML">{}</mml:math>'
BOOK = (
    '<PubmedBookArticle><BookDocument><PMID Version="1">2</PMID><Book><BookTitle>Reviews</BookTitle>'
    "<PubDate><Year>1993</Year></PubDate></Book>{}<Abstract><AbstractText>Summary.</AbstractText></Abstract>"
    "</BookDocument></PubmedBookArticle>"
)


def read(path):
    return list(read_records(*find_sources([path])))


@pytest.fixture
def parse(tmp_path):
    return lambda *records, **options: read(write_pubmed(tmp_path / "efetch.xml", *records, **options))


@pytest.mark.parametrize(
    ("xml", "text"),
    [
        ("Loss of <i>PTEN</i> raised AKT1.", "Loss of PTEN raised AKT1."),
        ("<b>Bcl-x<sub>L</sub></b> &amp; Ca<sup>2+</sup><!-- note -->.", "Bcl-xL & Ca2+."),
        ("TGF-" + MATH.format("<mml:mi>β</mml:mi> <mml:mn>1</mml:mn>") + " rose.", "TGF-β1 rose."),
        (MATH.format("<mml:mi>x</mml:mi><mml:annotation>\\x</mml:annotation>") + " fell.", "x fell."),
        ("\n    Wrapped\n    text.\n  ", "Wrapped text."),
    ],
)
def test_markup_leaves_the_whole_text(parse, xml, text):
    (document,) = parse(citation(1, xml, xml))
    assert (document.title, document.abstract) == (text, text)


def test_sections_come_in_order(parse):
    sections = '<AbstractText Label="AIM">One.</AbstractText><AbstractText Label="">Two.</AbstractText><AbstractText/>'
    assert (
        parse(citation(1, abstract=sections + "<AbstractText>Three.</AbstractText>"))[0].abstract == "One. Two. Three."
    )


def test_books_and_citations_without_abstracts_load(parse):
    documents = parse(citation(1, "Alone."), BOOK.format("<ArticleTitle>Chapter</ArticleTitle>"), BOOK.format(""))
    assert [(d.text, d.year) for d in documents] == [
        ("Alone.", 2021),
        ("Chapter Summary.", 1993),
        ("Reviews Summary.", 1993),
    ]


def test_medline_date_gives_the_year(parse):
    assert (
        parse(citation(1).replace("<Year>2021</Year>", "<MedlineDate>Winter 1998-1999</MedlineDate>"))[0].year == 1998
    )


def test_doctype_fetches_nothing(parse, tmp_path):
    (tmp_path / "secret").write_text("SECRET")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        dtd = f"http://127.0.0.1:{listener.getsockname()[1]}/new.dtd"
        doctype = f'<!DOCTYPE PubmedArticleSet SYSTEM "{dtd}" [<!ENTITY x SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
        (document,) = parse(citation(1, "Title &x;"), doctype=doctype)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert document.title.startswith("Title") and "SECRET" not in document.title


def test_retracted_article_is_marked_and_its_notice_is_not(parse):
    def link(kind):
        return f'<CommentsCorrectionsList><CommentsCorrections RefType="{kind}"><PMID>9</PMID></CommentsCorrections></CommentsCorrectionsList>'  # noqa: E501

    def typed(code):
        return f'<PublicationTypeList><PublicationType UI="{code}">Any label</PublicationType></PublicationTypeList>'

    documents = parse(
        citation(1, after=link("RetractionIn")),
        citation(2, article=typed("D016441")),
        citation(3, article=typed("D016440"), after=link("RetractionOf")),
    )
    assert [(document.id, document.retracted) for document in documents] == [("1", True), ("2", True), ("3", False)]


def test_revisions_follow_year_file_version_and_position(tmp_path):
    late_2025 = read(write_pubmed(tmp_path / "pubmed25n1500.xml.gz", citation(1, version=3)))
    version_2, version_1, deleted = read(
        write_pubmed(tmp_path / "pubmed26n0002.xml.gz", citation(1, version=2), citation(1), deletion(1))
    )
    baseline = read(write_pubmed(tmp_path / "pubmed26n0001.xml", citation(1)))
    fetched = read(write_pubmed(tmp_path / "efetch.xml", citation(1)))
    ordered = [record.revision.pack() for record in (*fetched, *late_2025, *baseline, version_1, deleted, version_2)]
    assert isinstance(deleted, Deletion)
    assert ordered == sorted(set(ordered))


def test_bad_citation_is_set_aside_alone(parse):
    records = parse(citation(1), citation("x"), "<PubmedArticle/>", citation(4))
    assert list(map(type, records)) == [Document, BadRecord, BadRecord, Document]
    assert "record 2" in str(records[1])


def test_malformed_xml_names_the_file_and_line(parse):
    with pytest.raises(InputError, match=r"efetch\.xml: malformed XML: .*line 3"):
        parse(citation(1, "A <i>title"))


def test_day_file_is_read_whole():
    records = read(day_file())
    documents = [record for record in records if isinstance(record, Document)]
    assert (len(documents), len(records) - len(documents)) == (20_788, 20)
    assert not any(isinstance(record, BadRecord) for record in records)
    # One of its 18,446 abstracts is empty.
    assert sum(bool(document.abstract) for document in documents) == 18_445


def test_real_files_are_read_whole(shared):
    folders = [shared / "data/formats" / name for name in ("efetch_xml", "pubmed_ftp", "pubtator")]
    sources = find_sources(folders)
    assert len(sources) > 30
    for source in sources:
        records = list(read_records(source))
        assert records, source.name
        assert not [record for record in records if isinstance(record, BadRecord)]
