import pytest
import vl_convert

from lassobook.compute.cache import read_entry, write_entry
from lassobook.site import assets


@pytest.mark.parametrize("other", [0, 1], ids=["libraries", "script"])
def test_the_shared_vega_bundle_is_kept_until_what_it_is_made_from_changes(
    tmp_path, monkeypatch, other
):
    bundles, bundle = iter(["first", "second"]), assets._vega_bundle.__wrapped__
    monkeypatch.setattr(assets, "SHARED_VEGA", tmp_path / "vega")
    monkeypatch.setattr(vl_convert, "javascript_bundle", lambda script: next(bundles))
    assert [bundle(), bundle()] == [b"first", b"first"]
    made_from = [*read_entry(assets.SHARED_VEGA)[0]]
    made_from[other] += " of another release"
    write_entry(assets.SHARED_VEGA, (tuple(made_from), b"first"))
    assert bundle() == b"second"
