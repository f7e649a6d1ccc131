import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test reads or writes the data of whoever runs it."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("FOLDLINE_HOME", str(folder))
    return folder
