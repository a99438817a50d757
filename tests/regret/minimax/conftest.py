import pytest

from lagreg.regret.minimax import bracket


@pytest.fixture
def forget():
    """Drops the remembered ends when it is called, and again after the test, which may have patched them."""

    def clear():
        for remembered in (bracket._measured, bracket._lower, bracket._upper):
            remembered.cache_clear()

    yield clear
    clear()
