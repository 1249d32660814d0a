"""Sentence vectors from MiniLM."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from companion.engines.onnx import open_session
from companion.engines.protocols import Vector


class MiniLM:
    def __init__(self, folder: Path) -> None:
        self._session = open_session(folder / "model_quantized.onnx", threads=1)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(256)

    def embed(self, texts: Sequence[str]) -> Vector:
        # One at a time: the quantised model scales by the batch, so a text's vector would depend on its neighbours.
        return np.array([self._embed(text) for text in texts], np.float32)

    def _embed(self, text: str) -> Vector:
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean: Vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)
