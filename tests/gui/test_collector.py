import gc
import sys
import weakref
from types import ModuleType


class Ring:
    def __init__(self):
        self.itself = self


def walked(thing):
    return any(each is thing for each in gc.get_objects())


def test_a_loaded_library_is_never_walked_but_later_garbage_is_freed(prepared, monkeypatch):
    prepared.check()
    library = [ModuleType(f"library.part{number}") for number in range(100)]
    for module in library:
        monkeypatch.setitem(sys.modules, module.__name__, module)
    assert walked(library[0])
    prepared.check()
    assert not walked(library[0])
    garbage = [weakref.ref(Ring()) for _ in range(2 * gc.get_threshold()[0])]
    assert garbage[0]()
    prepared.check()
    assert not any(ring() for ring in garbage)
