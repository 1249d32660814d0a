"""Reading a publisher's model folder without torch."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from gguf import GGMLQuantizationType, dequantize
from gguf.utility import LocalTensor, SafetensorsLocal
from numpy.typing import NDArray


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def list_tensors(folder: Path) -> dict[str, LocalTensor]:
    return SafetensorsLocal(folder / "model.safetensors").tensors


def read_tensor(tensor: LocalTensor) -> NDArray[np.float32]:
    """Map one tensor at a time, so that a conversion never holds the whole model."""
    values = dequantize(
        np.array(tensor.mmap_bytes()).reshape(*tensor.shape[:-1], -1), GGMLQuantizationType[tensor.dtype]
    )
    return values.astype(np.float32, copy=False)


def read_vocabulary(tokenizer: dict[str, Any]) -> list[str]:
    """List the tokens of a tokenizer.json by id."""
    ids = tokenizer["model"]["vocab"] | {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    return sorted(ids, key=ids.__getitem__)
