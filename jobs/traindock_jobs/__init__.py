"""Workers, and the work that they and the keeper run in child processes."""

import os

import traindock_core  # noqa: F401  (turns dependencies' telemetry off before any is imported)

# Read when torch loads. By default OpenMP's threads spin for so long at each barrier that training slows
# several times over as soon as anything else, such as decoding, wants one of its cores.
os.environ.setdefault("GOMP_SPINCOUNT", "10000")
# Importing IPEX would otherwise start a pool of compilers, which nothing here uses.
os.environ.setdefault("TORCHINDUCTOR_COMPILE_THREADS", "1")
# An operation that Apple's GPUs lack then runs on the CPU, and Intel's warning of the same names the operation.
os.environ.setdefault("PYTORCH_ENABLE_MPS_FALLBACK", "1")
os.environ.setdefault("PYTORCH_DEBUG_XPU_FALLBACK", "1")
