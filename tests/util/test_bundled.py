import pytest

from powargrid_lab.util.bundled import source_files


def test_a_pattern_that_matches_no_source_is_an_error():
    assert "rules.py" in [path.name for path in source_files("engine/**/*.py")]
    with pytest.raises(FileNotFoundError, match="moved/"):
        source_files("engine/**/*.py", "moved/*.py")
