import pytest


@pytest.fixture
def migrated_file():
    """These tests begin with no database at all."""


@pytest.fixture(autouse=True)
def own_working_folder(tmp_path, monkeypatch):
    """PostgreSQL is copied there before a migration, under a name that two tests could choose in the same second."""
    monkeypatch.chdir(tmp_path)
