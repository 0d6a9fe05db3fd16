import subprocess
import sys
import tarfile
from pathlib import Path


def read_by_rustc(deps, crate):
    """The files that the latest build of a crate was made from."""
    built = max(deps.glob(f"lib{crate}*.rlib"), key=lambda it: it.stat().st_mtime)
    rules = (deps / f"{built.stem.removeprefix('lib')}.d").read_text().splitlines()
    return [it[:-1] for it in rules if it.endswith(":")]


def test_the_sdist_holds_all_that_its_build_reads(root, binary, tmp_path):
    command = [sys.executable, "-m", "maturin", "sdist", "--out", tmp_path]
    subprocess.run(command, cwd=root, check=True)
    with tarfile.open(next(tmp_path.glob("khagan-*.tar.gz"))) as archive:
        held = {root / name.partition("/")[2] for name in archive.getnames()}
    needed = {it for it in (root / "crates/python/khagan").iterdir() if it.is_file()}
    for crate in ("khagan_rules", "khagan_zen", "khagan_python"):
        files = read_by_rustc(Path(binary).with_name("deps"), crate)
        needed |= {(root / file).resolve() for file in files}
    assert root / "crates/zen/nets/chess.nnue" in needed
    assert needed - held == set()
