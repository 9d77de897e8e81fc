"""What the conversation's source must keep to."""

import ast
from pathlib import Path

import dicekeeper.chat

SOURCES = {
    path.name: path.read_text(encoding="utf-8") for path in Path(dicekeeper.chat.__file__).parent.glob("*.py")
}


def test_only_the_adapter_names_a_messenger():
    assert "conversation.py" in SOURCES
    assert [name for name, source in SOURCES.items() if "telegram" in source.lower()] == []


def test_no_sentence_hides_from_translation_inside_an_f_string():
    hidden = [
        f"{name}:{call.lineno}"
        for name, source in SOURCES.items()
        for string in ast.walk(ast.parse(source))
        if isinstance(string, ast.JoinedStr)
        for call in ast.walk(string)
        if isinstance(call, ast.Call)
        and "t" in ast.unparse(call.func).split(".")
        and isinstance(call.args[0], ast.Constant)
    ]
    assert hidden == []
