"""Proofs, written and checked from Python."""

from pathlib import Path

import pytest

import inarow


def test_a_proof_is_written_and_checked(tmp_path: Path) -> None:
    file = tmp_path / "6x4.proof"
    written = inarow.prove(board="6x4", out=file).rows[0]
    assert (written.outcome, written.bytes) == ("white", file.stat().st_size)
    assert inarow.verify(file).rows[0] == written
    file.write_bytes(file.read_bytes()[:-1])
    with pytest.raises(inarow.StorageError, match="cut short"):
        inarow.verify(file)
