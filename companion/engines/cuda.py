"""Making NVIDIA's pip packages loadable, so that a player needs only the graphics driver."""

import ctypes
import sysconfig
from pathlib import Path

_IN_ORDER_OF_NEED = ("cudart", "cublasLt", "cublas")


def load_cuda_libraries() -> None:
    """They lie outside the system's search path, but a library that is already loaded is found by its name."""
    nvidia = Path(sysconfig.get_path("purelib"), "nvidia")
    for name in _IN_ORDER_OF_NEED:
        for file in (*nvidia.glob(f"*/lib/lib{name}.so.12"), *nvidia.glob(f"*/bin/{name}64_12.dll")):
            ctypes.CDLL(str(file), ctypes.RTLD_GLOBAL)
