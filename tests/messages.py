"""The source's translatable strings. `python -m tests.messages` prints those that lack Russian."""

import ast
from pathlib import Path

import polib

from gui.spec.text import russian

ROOT = Path(__file__).parent.parent
CALLS = {"tr", "trn", "InputError"}


def messages():
    """{template: (plural or None, file)}"""
    found = {}
    for path in sorted([*ROOT.glob("gui/**/*.py"), *ROOT.glob("model/**/*.py")]):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in CALLS:
                where = f"{path.relative_to(ROOT)}:{node.lineno}"
                assert isinstance(node.args[0], ast.Constant), f"{where}: use a literal"
                plural = node.args[1].value if node.func.id == "trn" else None
                found.setdefault(node.args[0].value, (plural, where))
    return found


if __name__ == "__main__":
    for template, (plural, where) in messages().items():
        if template not in russian():
            forms = {"msgid_plural": plural, "msgstr_plural": dict.fromkeys(range(3), "")}
            print(polib.POEntry(msgid=template, tcomment=where, **(forms if plural else {})))
