import bz2
import gzip
import json
import lzma
import tarfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from genonym.errors import InputError
from genonym.readers import find_sources, read_records
from genonym.readers.limits import MAX_TEXT_LENGTH
from genonym.records import BadRecord
from tests.support.articles import citation

SAMPLES = {
    "a.pubtator": "1|t|TGF-β title.\n1|a|Body | bar.\n1\t0\t5\tTGF-β\tGene\t7040\n\n2|t|Only a title\n2|a|\n",
    "a.jsonl": '{"pmid": 1, "title": "TGF-β title.", "abstract": "Body | bar."}\n{"ID": "2", "Text": "Only a title"}\n',
    "a.xml": f'<?xml version="1.0"?>\n<PubmedArticleSet>{citation(1, "TGF-β title.", "Body | bar.")}\n'
    f"{citation(2, 'Only a title')}</PubmedArticleSet>\n",
    "a.nbib": "PMID- 1\nTI  - TGF-β\n      title.\nAB  - Body | bar.\n\nPMID- 2\nBTI - Only a title\n",
    "a.ris": "Provider: X\n\nTY  - JOUR\nT1  - TGF-β title.\nN2  - Body\n| bar.\nAN  - 1\nDB  - PubMed\nER  - \n"
    "TY  - JOUR\nTI  - Only a title\nUR  - https://pubmed.ncbi.nlm.nih.gov/2/\nER  -\n",
    "a.csv": 'PMID,Title,Abstract\n1,TGF-β title.,"Body | bar."\n2,Only a title,\n',
    "b.csv": 'My search;;\n;;\n TITLE ;abstract;PubMed ID\n"TGF-β title.";Body | bar.;1.0\n;;\nOnly a title;;2\n',
    "a.tsv": "id\ttitle\tabstract\n1\tTGF-β title.\tBody | bar.\n2\tOnly a title\n",
    "a.nxml": "<pmc-articleset>\n"
    + "".join(
        f'<article><front><article-meta><article-id pub-id-type="pmid">{pmid}</article-id><title-group><article-title>'
        f"{title}</article-title></title-group></article-meta></front>{body}<back><p>Thanks</p></back></article>\n"
        for pmid, title, body in (
            (1, "TGF-<italic>β</italic> title.", "<body><p>Body\n| bar.<table><td>7</td></table></p></body>"),
            (2, "Only a title", ""),
        )
    )
    + "</pmc-articleset>\n",
    "bioc.xml": "<collection>\n<document><id>1</id><passage><text>TGF-β title.</text></passage>\n<passage><sentence>"
    "<text>Body |</text></sentence><sentence><text>bar.</text></sentence></passage></document>"
    "<document><id>2</id><passage><text>Only a title</text></passage></document></collection>\n",
    "bioc.json": '{"PubTator3": [\n{"id": "9", "pmid": 1, "passages": [{"text": "TGF-β title."}, '
    '{"text": "Body | bar."}]},\n{"id": "2", "passages": [{"text": "Only a title"}]}]}\n',
}
SAVED_FORMS = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "no last newline": lambda text: text.rstrip("\n").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "bzip2": lambda text: bz2.compress(text.encode()),
    "xz": lambda text: lzma.compress(text.encode()),
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")

    def write_and_read(name, content):
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_records(*find_sources([folder / name])))

    return write_and_read


@pytest.mark.parametrize("form", SAVED_FORMS)
@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_however_saved_gives_the_same_documents(read, name, form):
    documents = read("export.dat", SAVED_FORMS[form](SAMPLES[name]))
    assert [(document.id, document.text) for document in documents] == [
        ("1", "TGF-β title. Body | bar."),
        ("2", "Only a title"),
    ]


def test_tags_that_a_word_processor_has_changed(read):
    (document,) = read("a.nbib", "PMID- 1\nTI  – A title.\nAB\xa0\xa0-\xa0Its text.\n")
    assert document.text == "A title. Its text."


@pytest.mark.parametrize("form", [form for form in SAVED_FORMS if form != "blank lines"])
def test_abstract_text_keeps_title_and_abstract_alone(read, form):
    text = (
        "\n1. J Ex. 2020 Apr;27(4):463. doi: 10.1/x.\n\nTGF-β\ntitle.\n\n[Article in German]\n\nDoe J(1).\n\n"
        "Author information: \n(1)A lab.\n\nComment in\n    J Ex. 2021.\n\nBody |\nbar.\n\n© 2020 Them.\n\n"
        "DOI: 10.1/x \nPMID: 1  [Indexed for MEDLINE]\n\nConflict of interest statement: None.\n\n\n"
        "2. J Ex. 1999.\n\nOnly a title\n\n[No authors listed]\n\nPMID: 2\n"
    )
    documents = read("result.txt", SAVED_FORMS[form](text))
    assert [(d.id, d.year, d.text) for d in documents] == [
        ("1", 2020, "TGF-β title. Body | bar."),
        ("2", 1999, "Only a title"),
    ]


def test_workbook_with_a_title_row_and_columns_that_the_user_names(tmp_path):
    workbook = openpyxl.Workbook()
    for row in (["Screening"], [], ["Nr", "Heading", "Summary", "Year"], [17, "A title.", "TP53\nrose.", 2020]):
        workbook.active.append(row)
    workbook.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match="Nr, Heading, Summary, Year"):
        list(read_records(*find_sources([tmp_path / "a.xlsx"])))
    columns = {"id": "nr", "title": "Heading", "abstract": "SUMMARY"}
    (document,) = read_records(*find_sources([tmp_path / "a.xlsx"], columns))
    assert (document.id, document.year, document.text) == ("17", 2020, "A title. TP53\nrose.")


def test_row_whose_commas_lack_quotes_is_set_aside(read):
    good, bad = read("a.csv", "title,abstract\nA,B\nC,D, and E\n")
    assert good.text == "A B" and "more cells" in bad.reason


def test_archive_is_read_as_a_folder_would_be(read, tmp_path):
    with tarfile.open(tmp_path / "a.tar.xz", "w:xz") as archive:
        for name in ("a.nbib", "figure.png", "a.ris"):
            (tmp_path / name).write_text(SAMPLES.get(name, "no text"))
            archive.add(tmp_path / name, f"set/{name}")
    documents = read("a.tar.xz", (tmp_path / "a.tar.xz").read_bytes())
    assert [d.id for d in sorted(documents, key=lambda document: document.revision)] == ["1", "2", "1", "2"]


def test_plain_text_is_one_document_named_by_its_path(read):
    (document,) = read("notes.txt", b"\xef\xbb\xbfFirst line\r\nsecond line.\r\n")
    assert document.text == "First line\nsecond line."
    assert document.id.endswith("notes.txt")


def test_objects_without_ids_do_not_replace_each_other(read):
    first, second = read("a.jsonl", '{"text": "One."}\n') + read("b.jsonl", '{"text": "Two."}\n')
    assert first.id != second.id


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b'{"title": "cut', "not JSON"),
        (b"[1]", "not a JSON object"),
        (b'{"id": 1}', "no"),
        (b'{"title": ["a"]}', "not a string"),
        (b'{"title": "caf\xe9"}', "not UTF-8"),
        (b'{"title": "\\ud800"}', "not UTF-8"),
        (b'{"title": "a\\u0000b"}', "NUL"),
        pytest.param(b"[" * 100_000, "recursion", id="deep"),
        pytest.param(b'{"text": "%s"}' % (b"a" * (MAX_TEXT_LENGTH + 1)), "longer than", id="long"),
    ],
)
def test_bad_json_line_is_set_aside_alone(read, line, reason):
    before, bad, after = read("a.jsonl", b'{"text": "One."}\n' + line + b'\n{"text": "Two."}\n')
    assert reason in bad.reason
    assert (before.text, after.text) == ("One.", "Two.")


def test_pubtator_text_is_never_dropped_silently(read):
    records = read("a.txt", "1|t|One\n1|a|Wrapped\nby a mail program\n\n3|a|No title\n\n2|t|Two\n")
    assert [isinstance(record, BadRecord) for record in records] == [True, True, False]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("cut.xml.gz", gzip.compress(SAMPLES["a.xml"].encode())[:-20], "truncated"),
        ("cut.jsonl.xz", lzma.compress(SAMPLES["a.jsonl"].encode())[:-20], "truncated"),
        ("garbled.xml.gz", gzip.compress(b"x" * 99)[:10] + b"\xff" * 40, "cannot be read"),
        ("cut.xml", SAMPLES["a.xml"][:-30], "malformed XML"),
        ("page.xml", "<html><body>404</body></html>", "unknown format: XML with root <html>"),
        ("paper.pdf", "%PDF-1.7 and so on", "unknown format"),
        ("table.csv", "pmid,title\n1,A\n", "no header has the column 'abstract'"),
        ("binary.txt", b"\x00\x01\x02", "unknown format"),
        ("pubmed.csv", "PMID,Title,Citation,First Author\n1,A,B,C\n", "has no abstracts. Fetch them with"),
        ("quote.csv", 'title,abstract\n"A,B\n', "quotation mark"),
        ("zipped.xlsx", b"PK\x03\x04 and no more", "no readable workbook"),
        ("cut.json", '{"documents": [{"passages": [', "malformed JSON"),
        ("wide.txt", "TP53".encode("utf-16"), "UTF-16"),
        ("latin.txt", b"caf\xe9", "not UTF-8"),
        ("empty.xml", "", "empty"),
        ("pretty.json", json.dumps([{"title": "A"}], indent=1), "a JSON array"),
        ("other.jsonl", '{"name": "A"}\n', "no record can be read"),
    ],
    ids=lambda value: value if isinstance(value, str) and "." in value and len(value) < 20 else "",
)
def test_unreadable_file_names_itself_and_the_cause(read, name, content, cause):
    with pytest.raises(InputError) as raised:
        read(name, content)
    assert name in str(raised.value) and cause in str(raised.value) and "\n" not in str(raised.value)


@given(st.sampled_from(sorted(SAMPLES)), st.integers(0, 400), st.binary(max_size=4))
def test_damaged_file_fails_only_with_an_input_error(read, name, place, damage):
    content = SAMPLES[name].encode()
    try:
        records = read(name, content[:place] + damage + content[place + 3 :])
    except InputError as error:
        assert name in str(error)
    else:
        assert len(records) <= 5


def test_folder_stands_for_its_document_files(tmp_path):
    for name in ("b/2.xml.gz", "b/2.xml.gz.md5", "1.JSONL", ".hidden/3.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert [source.name for source in find_sources([tmp_path])] == [f"{tmp_path}/1.JSONL", f"{tmp_path}/b/2.xml.gz"]
