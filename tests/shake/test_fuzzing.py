import pytest

from support import fuzzing


@pytest.mark.parametrize("reader", fuzzing.READERS)
def test_damaged_files_give_a_result_or_a_clear_error(reader, tmp_path):
    outcomes = {
        fuzzing.survives(reader, tmp_path, seed) for seed in range(30 if reader in fuzzing.SLOW_READERS else 150)
    }
    # Marks are no damage: they are refused only in the rare case that they leave nothing.
    assert outcomes >= ({True} if reader is fuzzing.marked_picture else {True, False})
