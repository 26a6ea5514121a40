"""Write SmolLM2, as published or as tuned, in the GGUF format that llama-server loads.

python assets/recipes/judge_gguf.py HuggingFaceTB/SmolLM2-135M-Instruct smol.gguf

Packaged builds of llama.cpp leave out its convert_hf_to_gguf.py, which is the tool for any other model.
"""

import json
import sys
from pathlib import Path

import gguf
from huggingface_hub import snapshot_download
from safetensors.torch import load_file


def describe(writer: gguf.GGUFWriter, folder: Path) -> tuple[int, int]:
    """Write the architecture and the tokeniser, and give the number of layers and the width of a head."""
    config = json.loads((folder / "config.json").read_text())
    if config["model_type"] != "llama" or config["vocab_size"] != 49152:
        sys.exit("This is not SmolLM2: use llama.cpp's convert_hf_to_gguf.py.")
    head = config["hidden_size"] // config["num_attention_heads"]
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config.get("rope_parameters", config)["rope_theta"])
    writer.add_rope_dimension_count(head)

    tokeniser = json.loads((folder / "tokenizer.json").read_text(encoding="utf-8"))
    vocabulary = tokeniser["model"]["vocab"]
    special = {token["content"] for token in tokeniser["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)
    return config["num_hidden_layers"], head


def main(model: str, out: str) -> None:
    wanted = ["*.json", "model.safetensors"]
    folder = Path(model if Path(model).is_dir() else snapshot_download(model, allow_patterns=wanted))
    writer = gguf.GGUFWriter(out, "llama")
    layers, head = describe(writer, folder)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
    for name, tensor in load_file(folder / "model.safetensors").items():
        weights = tensor.float().numpy()
        if name.endswith(("q_proj.weight", "k_proj.weight")):
            # Transformers rotates the two halves of a head together; llama.cpp, neighbouring rows.
            weights = weights.reshape(-1, 2, head // 2, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(names.get_name(name, (".weight",)), gguf.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
