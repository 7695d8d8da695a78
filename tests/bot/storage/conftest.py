import pytest


@pytest.fixture
def migrated_file():
    """These tests begin with no database at all."""
