import os
import stat

import pytest

from companion.store import StoreError
from companion.store.data_folder import KEY_FILE, prepare, secret_key


def test_a_missing_folder_is_made_and_left_empty(tmp_path):
    prepare(tmp_path / "club" / "games")
    assert list((tmp_path / "club" / "games").iterdir()) == []


@pytest.mark.parametrize("folder", ["games", "games/2026"])
def test_a_file_in_the_way_is_named_and_left_alone(tmp_path, folder):
    (tmp_path / "games").write_text("mine")
    with pytest.raises(StoreError, match=r"a file is in its way.*--data"):
        prepare(tmp_path / folder)
    assert (tmp_path / "games").read_text() == "mine"


def test_the_key_is_made_once(tmp_path, caplog):
    assert secret_key(tmp_path) == secret_key(tmp_path)
    assert [file.name for file in tmp_path.iterdir()] == [KEY_FILE]
    assert not caplog.text


def test_each_folder_gets_its_own_long_key(tmp_path_factory):
    first, second = (secret_key(tmp_path_factory.mktemp("data")) for _ in range(2))
    assert first != second
    assert len(first) == 64


@pytest.mark.skipif(os.name != "posix", reason="reads POSIX modes")
def test_only_the_owner_can_read_the_folder_and_the_key(tmp_path):
    data = tmp_path / "data"
    prepare(data)
    secret_key(data)
    assert stat.S_IMODE(data.stat().st_mode) == 0o700
    assert stat.S_IMODE((data / KEY_FILE).stat().st_mode) == 0o600


@pytest.mark.parametrize("damage", [b"", b"\n", b"3fa9", b"\0" * 65, b"\xff\xfe" * 40])
def test_a_damaged_key_is_replaced_with_a_warning(tmp_path, caplog, damage):
    (tmp_path / KEY_FILE).write_bytes(damage)
    key = secret_key(tmp_path)
    assert len(key) == 64
    assert secret_key(tmp_path) == key
    assert caplog.text.count("was damaged") == 1


def test_a_key_that_cannot_be_read_is_not_replaced(tmp_path):
    (tmp_path / KEY_FILE).mkdir()
    with pytest.raises(StoreError, match="Cannot use the secret key"):
        secret_key(tmp_path)
    assert (tmp_path / KEY_FILE).is_dir()


def test_a_failed_write_leaves_no_part_of_a_key(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StoreError, match="No space left"):
        secret_key(tmp_path)
    assert list(tmp_path.iterdir()) == []
