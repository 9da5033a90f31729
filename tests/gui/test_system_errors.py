"""What the operating system refuses is said in the user's language, of the user's own path."""

import errno
import os
from pathlib import Path

import pytest

from gui.window.failures import describe
from model.errors import InputError
from model.files.atomic import filling, replacing
from model.files.reading import read_bytes


def save_file(path):
    with replacing(path) as file:
        file.write(b"new")


def save_folder(path):
    with filling(path, ["a.png"]) as write:
        write("a.png", b"new")


def in_russian(action, *arguments):
    with pytest.raises(InputError) as caught:
        action(*arguments)
    return describe(caught.value).say("ru")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (errno.ENOENT, "нет такого файла или папки"),
        (errno.EACCES, "нет прав доступа"),
        (errno.EPERM, "нет прав доступа"),
        (errno.EISDIR, "это папка"),
        (errno.ENOTDIR, "часть пути — не папка"),
        (errno.ENOSPC, "на диске нет места"),
        (errno.EDQUOT, "на диске нет места"),
        (errno.EROFS, "диск доступен только для чтения"),
        (errno.EIO, os.strerror(errno.EIO)),
    ],
)
@pytest.mark.parametrize("save", [save_file, save_folder])
def test_writing(tmp_path, monkeypatch, save, code, words):
    def refuse(_descriptor):
        raise OSError(code, os.strerror(code))

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "fsync", refuse)
    assert in_russian(save, Path("out")) == f"не удалось записать out: {words}"
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(os.name != "posix", reason="Windows calls it a lack of permission")
def test_reading(tmp_path):
    assert in_russian(read_bytes, tmp_path, 1) == f"не удалось прочитать {tmp_path}: это папка"


def test_an_error_that_nothing_caught():
    full = describe(OSError(errno.ENOSPC, "No space left on device"))
    assert "(на диске нет места)" in full.say("ru")
    assert "(OSError: odd)" in describe(OSError("odd")).say("ru")


@pytest.mark.skipif(os.name != "posix", reason="modes are POSIX's")
def test_a_figure_that_is_replaced_in_a_folder_keeps_its_permissions(tmp_path):
    figure = tmp_path / "a.png"
    figure.touch(0o600)
    save_folder(tmp_path)
    assert (figure.read_bytes(), figure.stat().st_mode & 0o777) == (b"new", 0o600)
