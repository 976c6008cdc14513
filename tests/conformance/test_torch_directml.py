import importlib.util
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

LIBRARY = importlib.util.find_spec("torch_directml")


@pytest.mark.skipif(not LIBRARY, reason="needs `./run test --runtime directml`")
def test_the_real_library_has_a_kernel_for_every_operation_of_training(stored_shapes, tmp_path):
    # Outside WSL it finds no Direct3D, and loads only with the copy that its wheel brings.
    paths = [*filter(None, [os.environ.get("LD_LIBRARY_PATH")]), "/usr/lib/wsl/lib", str(Path(LIBRARY.origin).parent)]
    done = subprocess.run(
        [sys.executable, "-m", "tests.conformance.directml_kernels", tmp_path, stored_shapes],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"LD_LIBRARY_PATH": os.pathsep.join(paths)},
        stdout=subprocess.PIPE,
        check=True,
    )
    missing = json.loads(done.stdout)
    assert missing["ours"] == []
    assert "aten::lerp_.Scalar" in missing["stock"]
