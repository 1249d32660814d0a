"""Reading the hidden state halfway up the model, and skipping the layers above it.

What the player means is clearer there than at the top, where the state has turned to predicting the next token.
"""

import ctypes

import llama_cpp
import numpy as np
from llama_cpp._ctypes_extensions import load_shared_library
from llama_cpp._ggml import libggml_base_path

from companion.engines.protocols import Vector

_DEPTH = 0.55

_ggml = load_shared_library("ggml-base", libggml_base_path)
_ggml.ggml_get_name.argtypes, _ggml.ggml_get_name.restype = [ctypes.c_void_p], ctypes.c_char_p
_ggml.ggml_nbytes.argtypes, _ggml.ggml_nbytes.restype = [ctypes.c_void_p], ctypes.c_size_t
_ggml.ggml_backend_tensor_get.argtypes = [ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_size_t]


class Tap:
    def __init__(self, layers: int, width: int) -> None:
        self._name = f"l_out-{max(round(layers * _DEPTH) - 1, 0)}".encode()
        self._width = width
        self._open = False
        self.state: Vector | None = None  # of the last token of the last batch
        self.callback = llama_cpp.ggml_backend_sched_eval_callback(self._visit)

    def before_batch(self, tapped: bool) -> None:
        self._open, self.state = tapped, None

    def _visit(self, tensor: int, asking: bool, _: int) -> bool:
        """llama.cpp asks whether to pause after each tensor, and at a pause whether to go on."""
        if asking:
            # A graph may be split between devices, and each part after the tap has to be stopped too.
            return self._open and (self.state is not None or _ggml.ggml_get_name(tensor) == self._name)
        if self.state is None:
            self.state = state = np.empty(self._width, np.float32)
            _ggml.ggml_backend_tensor_get(
                tensor, state.ctypes.data, _ggml.ggml_nbytes(tensor) - state.nbytes, state.nbytes
            )
        return False
