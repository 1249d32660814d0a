"""SmolLM2's safetensors to a Q4_0 GGUF, one tensor at a time."""

from pathlib import Path
from typing import Any

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Quantization
from numpy.typing import NDArray
from rich.progress import track

from companion.console import log_console
from companion.engines.weights import list_tensors, read_json, read_tensor, read_vocabulary


def convert(source: Path, target: Path) -> None:
    config = read_json(source / "config.json")
    writer = gguf.GGUFWriter(target, "llama")
    _describe_shape(writer, config)
    _describe_tokenizer(writer, source, config)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    tensors = list_tensors(source)
    for name, tensor in tensors.items():
        quantization = _quantization(name)
        size = int(np.prod(gguf.quant_shape_to_byte_shape(tensor.shape, quantization)))
        gguf_name = names.get_name(name, try_suffixes=[".weight"])
        assert gguf_name, name
        writer.add_tensor_info(gguf_name, tensor.shape, np.dtype(np.float32), size, quantization)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()

    for name, tensor in track(tensors.items(), f"Converting {target.name}", console=log_console):
        values = read_tensor(tensor)
        if "q_proj" in name:
            values = _interleave_rotary_halves(values, config["num_attention_heads"])
        elif "k_proj" in name:
            values = _interleave_rotary_halves(values, config["num_key_value_heads"])
        writer.write_tensor_data(gguf.quantize(values, _quantization(name)))
    writer.close()


def _quantization(name: str) -> Quantization:
    if "norm" in name:
        return Quantization.F32
    # The embedding doubles as the output layer, where four bits would cost the most quality.
    return Quantization.Q8_0 if "embed_tokens" in name else Quantization.Q4_0


def _interleave_rotary_halves(weights: NDArray[np.float32], heads: int) -> NDArray[np.float32]:
    """Transformers rotates each head's two halves against each other; llama.cpp rotates neighbouring rows."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def _describe_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def _describe_tokenizer(writer: gguf.GGUFWriter, source: Path, config: dict[str, Any]) -> None:
    tokenizer = read_json(source / "tokenizer.json")
    tokens = read_vocabulary(tokenizer)
    control = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in control else gguf.TokenType.NORMAL for token in tokens])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(read_json(source / "tokenizer_config.json")["chat_template"])
