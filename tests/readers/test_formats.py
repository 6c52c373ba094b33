import bz2
import gzip
import json
import lzma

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
        ("table.csv", "pmid,title\n1,A\n", "unknown format"),
        ("binary.txt", b"\x00\x01\x02", "unknown format"),
        ("medline.txt", "PMID- 1\nTI  - A\n", "MEDLINE"),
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
