"""What the conversation's source must keep to."""

from pathlib import Path

import dicekeeper.chat

SOURCES = {
    path.name: path.read_text(encoding="utf-8") for path in Path(dicekeeper.chat.__file__).parent.glob("*.py")
}


def test_only_the_adapter_names_a_messenger():
    assert "conversation.py" in SOURCES
    assert [name for name, source in SOURCES.items() if "telegram" in source.lower()] == []
