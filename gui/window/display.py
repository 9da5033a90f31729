"""Where Qt would abort for want of a screen or a library, say what to do instead."""

import ctypes
import os
import sys
from importlib.util import find_spec
from pathlib import Path

from model.errors import InputError

DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)


def check_display() -> None:
    if sys.platform != "linux":
        return
    platform = os.environ.get("QT_QPA_PLATFORM", "")
    wayland = platform.startswith("wayland") or (
        not platform and bool(os.environ.get("WAYLAND_DISPLAY"))
    )
    x11 = platform.startswith("xcb") or not (platform or wayland)
    package = find_spec("PySide6")
    assert package
    assert package.origin
    qt = Path(package.origin).parent / "Qt"
    needed = [qt / "lib" / "libQt6Gui.so.6", *([qt / "plugins" / "platforms" / "libqxcb.so"] * x11)]
    try:
        for library in filter(Path.exists, needed):
            ctypes.CDLL(str(library))
    except OSError as error:
        raise InputError(
            "Qt needs a system library that is missing ({reason}). On Debian or Ubuntu: "
            "sudo apt install {packages}",
            reason=str(error).partition(":")[0],
            packages=DEBIAN_PACKAGES,
        ) from None
    if x11 and not _x_answers():
        raise InputError(
            "there is no display to open the window on. Start from a desktop, or set DISPLAY; "
            "list, compute and export need none"
        )


def _x_answers() -> bool:
    if not os.environ.get("DISPLAY"):
        return False
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    # Left open: an X server resets when its last client leaves, and would then refuse Qt.
    return not xcb.xcb_connection_has_error(connection)
