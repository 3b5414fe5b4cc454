import errno
import json
import os
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path

import pytest

from lassobook.compute.stored import DamagedCache, Stored
from lassobook.config import Book
from lassobook.errors import ContentError
from lassobook.files import MARKER
from lassobook.site.manifest import MANIFEST
from lassobook.site.offline import check_zip, write_zip
from lassobook.site.publish import MARKER_TEXT, publish
from tests.running import ROOT, everything_in, visible_in


@pytest.fixture
def book(tmp_path):
    book = Book(tmp_path / "content", "T")
    book.folder.mkdir()
    (book.folder / "book.toml").write_text('title = "T"')
    book.cache.mkdir(parents=True)
    return book


@pytest.fixture
def out(tmp_path):
    return tmp_path / "site"


@pytest.fixture
def store(book):
    def store(data):
        digest = sha256(data).hexdigest()
        (book.cache / digest).write_bytes(data)
        return Stored(str(book.cache / digest), digest, len(data))

    return store


def test_the_site_holds_what_was_published(book, out, store):
    publish({"index.html": b"page", "data/é 1.js": store(b"shard")}, out, book)
    assert visible_in(out) == {"index.html": b"page", "data/é 1.js": b"shard"}


def test_files_no_longer_made_go_and_the_authors_files_stay(book, out):
    publish({"index.html": b"1", "old.html": b"1", "a/b/c.js": b"1", "d/e.js": b"1"}, out, book)
    (out / "CNAME").write_bytes(b"example.org")
    (out / "d/slides.pdf").write_bytes(b"slides")
    publish({"index.html": b"2"}, out, book)
    assert visible_in(out) == {
        "index.html": b"2",
        "CNAME": b"example.org",
        "d/slides.pdf": b"slides",
    }
    assert not (out / "a").exists()


def test_the_same_files_give_the_same_bytes_whatever_came_before(book, tmp_path, store):
    files = {"index.html": b"page", "s.js": store(b"shard")}
    publish({"other.html": b"other", "index.html": b"old"}, tmp_path / "used", book)
    publish(files, tmp_path / "used", book)
    publish(dict(reversed(files.items())), tmp_path / "new", book)
    assert everything_in(tmp_path / "used") == everything_in(tmp_path / "new")


def test_the_marker_in_git_is_the_one_that_a_build_writes():
    assert (ROOT / "site" / MARKER).read_bytes() == MARKER_TEXT


def test_unchanged_shards_are_neither_read_nor_written(book, out, store, monkeypatch):
    shard = store(b"shard")
    publish({"index.html": b"1", "s.js": shard}, out, book)
    os.utime(out / "s.js", (0, 0))  # Written long ago, and since then checked once.
    publish({"index.html": b"1", "s.js": shard}, out, book)
    read, read_bytes = [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read.append(path) or read_bytes(path))
    publish({"index.html": b"2", "s.js": shard}, out, book)
    assert out / MANIFEST in read
    assert not {out / "s.js", Path(shard.path)} & set(read)
    assert (out / "s.js").stat().st_mtime == 0


@pytest.mark.parametrize("name", ["index.html", "s.js", MANIFEST])
@pytest.mark.parametrize("harm", ["delete", "truncate", "garble"])
def test_a_harmed_file_is_repaired_by_the_next_build(book, out, store, name, harm):
    files = {"index.html": b"page", "s.js": store(b"shard")}
    publish(files, out, book)
    whole = everything_in(out)
    if harm == "delete":
        (out / name).unlink()
    else:
        (out / name).write_bytes(b"" if harm == "truncate" else whole[name][::-1])
    publish(files, out, book)
    assert everything_in(out) == whole


def test_damaged_cache_entries_are_dropped_and_nothing_is_published(book, out, store):
    publish({"index.html": b"old"}, out, book)
    before = everything_in(out)
    first, second, sound = store(b"one"), store(b"two"), store(b"three")
    Path(first.path).write_bytes(b"ONE")
    Path(second.path).unlink()
    with pytest.raises(DamagedCache, match="Build again") as raised:
        publish({"index.html": b"new", "1.js": first, "2.js": second, "3.js": sound}, out, book)
    assert [problem.file for problem in raised.value.problems] == [
        Path(first.path),
        Path(second.path),
    ]
    assert not Path(first.path).exists()
    assert Path(sound.path).exists()
    assert everything_in(out) == before


def test_a_full_disk_leaves_the_old_site(book, out, monkeypatch):
    publish({"a.js": b"old", "index.html": b"old"}, out, book)
    before, write_bytes = everything_in(out), Path.write_bytes

    def write_until_full(path, data):
        if data == b"too much":
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_bytes(path, data)

    monkeypatch.setattr(Path, "write_bytes", write_until_full)
    with pytest.raises(OSError, match="No space"):
        publish({"a.js": b"new", "index.html": b"too much"}, out, book)
    assert everything_in(out) == before


def test_a_manifest_cannot_delete_anything_outside_the_site(book, out, tmp_path):
    publish({"index.html": b"1"}, out, book)
    (out / "link").symlink_to(book.folder)
    victim = book.folder / "book.toml"
    names = ["../content/book.toml", str(victim), "link/book.toml", "..", ".", "", "\0", MARKER]
    (out / MANIFEST).write_text(json.dumps(["index.html", *names]))
    publish({"index.html": b"2"}, out, book)
    assert victim.exists()
    assert (out / MARKER).exists()
    assert (out / "index.html").read_bytes() == b"2"


@pytest.fixture(params=[None, b"\xff\x00", b'["CNAME"', b'{"CNAME": 1}', b'["CNAME", 1]', b"[]"])
def unlisted(request, book, out):
    """A site with a file of the author's, whose manifest is then lost or damaged."""
    publish({"index.html": b"1", "old.html": b"1"}, out, book)
    (out / "about.html").write_bytes(b"mine")
    (out / MANIFEST).unlink()
    if request.param:
        (out / MANIFEST).write_bytes(request.param)


def test_without_a_manifest_a_deleted_page_goes_and_the_authors_file_stays(book, out, unlisted):
    with pytest.raises(ContentError, match="Move or rename"):
        publish({"index.html": b"2", "about.html": b"built"}, out, book)
    publish({"index.html": b"2"}, out, book)
    assert visible_in(out) == {"index.html": b"2", "about.html": b"mine"}


def test_with_neither_manifest_nor_cache_a_build_does_not_guess(book, out, unlisted):
    shutil.rmtree(book.cache)
    before = everything_in(out)
    with pytest.raises(ContentError, match=r'whether "about\.html" is yours'):
        publish({"index.html": b"1"}, out, book)
    assert everything_in(out) == before


def test_a_page_that_dropped_out_of_the_manifest_is_still_removed(book, out):
    publish({"index.html": b"1", "old.html": b"1"}, out, book)
    (out / MANIFEST).write_text('["index.html"]')
    publish({"index.html": b"1"}, out, book)
    assert visible_in(out) == {"index.html": b"1"}


def test_a_marked_folder_that_never_held_a_site_keeps_its_files(book, out):
    out.mkdir()
    (out / MARKER).write_bytes(MARKER_TEXT)
    (out / "CNAME").write_bytes(b"example.org")
    publish({"index.html": b"1"}, out, book)
    assert visible_in(out) == {"index.html": b"1", "CNAME": b"example.org"}


@pytest.mark.parametrize(
    ("authors", "ours"), [("a.html", "a.html"), ("a", "a/b.js"), ("a/b.js", "a")]
)
def test_an_authors_file_is_never_written_over(book, out, authors, ours):
    publish({"index.html": b"1"}, out, book)
    (out / authors).parent.mkdir(exist_ok=True)
    (out / authors).write_bytes(b"mine")
    with pytest.raises(ContentError, match="Move or rename"):
        publish({"index.html": b"2", ours: b"built"}, out, book)
    assert visible_in(out) == {"index.html": b"1", authors: b"mine"}


def test_nothing_is_written_through_a_link_inside_the_site(book, out):
    publish({"index.html": b"1"}, out, book)
    (out / "labs").symlink_to(book.folder)
    with pytest.raises(ContentError, match="Move or rename"):
        publish({"labs/a.html": b"built"}, out, book)
    assert list(everything_in(book.folder)) == ["book.toml"]


@pytest.mark.parametrize(
    "name",
    [
        "content",
        "content/pages/site",
        ".",
        "to-content",
        "to-content/labs",
        "to-parent",
        "site/../content/pages",
        ".lassobook-cache",
        ".lassobook-cache/content/site",
    ],
)
def test_an_output_folder_that_overlaps_the_book_or_cache_is_refused(book, tmp_path, name):
    (tmp_path / "to-content").symlink_to(book.folder)
    (tmp_path / "to-parent").symlink_to(tmp_path)
    before = everything_in(tmp_path)
    with pytest.raises(ContentError, match="overlaps"):
        publish({"index.html": b"page"}, tmp_path / name, book)
    assert everything_in(tmp_path) == before


@pytest.mark.parametrize("name", ["index.html", ".profile"])
def test_a_strangers_folder_is_refused(book, out, name):
    out.mkdir()
    (out / name).write_bytes(b"theirs")
    with pytest.raises(ContentError, match=f'did not write, such as "{name}"'):
        publish({"index.html": b"page"}, out, book)
    assert everything_in(out) == {name: b"theirs"}


def test_an_output_folder_may_be_a_link_to_an_empty_folder(book, out, tmp_path):
    (tmp_path / "www").mkdir()
    out.symlink_to(tmp_path / "www")
    publish({"a/index.html": b"page"}, out, book)
    assert visible_in(tmp_path / "www") == {"a/index.html": b"page"}


def test_of_several_publishers_at_once_one_wins_whole(book, out):
    sites = [{f"{n}/{i}.js": b"x" for i in range(50)} | {"index.html": bytes(n)} for n in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda files: publish(files, out, book), sites))
    assert visible_in(out) in sites


def test_the_zip_unpacks_to_the_site_and_has_the_same_bytes_each_time(tmp_path, store):
    files = {"index.html": b"page", "data/é.js": store(b"shard")}
    write_zip(files, tmp_path / "a.zip")
    write_zip(dict(reversed(files.items())), tmp_path / "new/b.zip")
    assert (tmp_path / "a.zip").read_bytes() == (tmp_path / "new/b.zip").read_bytes()
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert {entry.date_time[0] for entry in archive.infolist()} == {1980}
        archive.extractall(tmp_path / "unpacked")
    assert everything_in(tmp_path / "unpacked") == {"index.html": b"page", "data/é.js": b"shard"}


def test_a_failed_zip_leaves_the_old_one_and_no_litter(tmp_path, store):
    write_zip({"index.html": b"old"}, tmp_path / "copies/a.zip")
    before = everything_in(tmp_path / "copies")
    shard = store(b"shard")
    Path(shard.path).write_bytes(b"SHARD")
    with pytest.raises(DamagedCache):
        write_zip({"index.html": b"new", "s.js": shard}, tmp_path / "copies/a.zip")
    assert everything_in(tmp_path / "copies") == before


@pytest.mark.parametrize("name", ["site/files/a.zip", "notes.txt", "site"])
def test_a_zip_inside_the_site_or_over_another_file_is_refused(book, out, tmp_path, name):
    publish({"index.html": b"page"}, out, book)
    (tmp_path / "notes.txt").write_bytes(b"mine")
    before = everything_in(tmp_path)
    with pytest.raises(ContentError, match="zip file"):
        write_zip({"index.html": b"page"}, tmp_path / name)
    assert everything_in(tmp_path) == before


def zip_of(path, names):
    """A zip file with the fixed dates of Word, and of the offline copies of version 0.1.0."""
    with zipfile.ZipFile(path, "w") as archive:
        for entry in map(zipfile.ZipInfo, names):
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, "old")


@pytest.mark.parametrize("names", [[], ["word/document.xml"], ["index.html"]])
def test_a_zip_that_no_build_wrote_is_kept(tmp_path, names):
    zip_of(tmp_path / "a.zip", names)
    before = everything_in(tmp_path)
    with pytest.raises(ContentError, match="as a build wrote it"):
        write_zip({"index.html": b"page"}, tmp_path / "a.zip")
    assert everything_in(tmp_path) == before


def test_an_offline_copy_is_replaced_until_the_author_adds_to_it(tmp_path):
    path = tmp_path / "a.zip"
    zip_of(path, ["assets/font-licence.txt", "index.html"])
    write_zip({"index.html": b"1"}, path)
    write_zip({"index.html": b"2"}, path)
    with zipfile.ZipFile(path, "a") as archive:
        assert archive.read("index.html") == b"2"
        archive.writestr("notes.txt", "mine")
    with pytest.raises(ContentError, match="as a build wrote it"):
        write_zip({"index.html": b"3"}, path)


def test_a_zip_inside_a_site_that_is_yet_to_be_built_is_refused(out):
    with pytest.raises(ContentError, match="beside them"):
        check_zip(out / "a.zip", out)
