import pytest

from bot.runtime.settings import Settings, read_settings
from rules.basics.errors import InputError


@pytest.fixture(autouse=True)
def bare_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DATABASE_URL", "DATABASE_CONNECTIONS", "WORKERS"):
        monkeypatch.delenv(name, raising=False)


def test_the_defaults():
    assert read_settings() == Settings("", "sqlite:///data/halfturn.db", 4, None)


def test_a_file_as_notepad_saves_it_gives_way_to_the_environment_unless_that_is_blank(tmp_path, monkeypatch):
    text = 'discord_token = " abc "\r\nDATABASE_URL=\r\nWORKERS=3\r\nexport DATABASE_CONNECTIONS=2 # few\r\nOTHER=1'
    (tmp_path / ".env").write_bytes(text.encode("utf-8-sig"))
    monkeypatch.setenv("WORKERS", " 1")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    assert read_settings() == Settings("abc", "sqlite:///data/halfturn.db", 2, 1)
    assert "abc" not in repr(read_settings())


@pytest.mark.parametrize(
    ("name", "value"),
    [("WORKERS", "0"), ("WORKERS", "two"), ("WORKERS", "1.5"), ("WORKERS", "65"), ("DATABASE_CONNECTIONS", "1")],
)
def test_a_bad_number_is_refused_by_name(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(InputError, match=rf'{name} must be a whole number from \d to \d+, not "{value}"'):
        read_settings()
