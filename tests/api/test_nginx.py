"""The files in deploy/, with a real nginx."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

OWN_NETWORK = ["unshare", "--map-root-user", "--net"]


def test_large_files_pass_and_a_vanished_stream_is_noticed(tmp_path):
    if not all(map(shutil.which, ["nginx", "unshare", "ip"])):
        pytest.skip("needs Linux, nginx and iproute2")
    if subprocess.call([*OWN_NETWORK, "true"]):
        pytest.skip("this system allows no network namespace")
    script = Path(__file__).with_name("behind_nginx.py")
    output = subprocess.check_output([*OWN_NETWORK, sys.executable, script, tmp_path])
    statuses, seconds = map(json.loads, output.splitlines())
    assert statuses == [200, 200]
    assert seconds < 30
