"""Writes a Llama with seeded random weights, so that the tests need no download."""

import gguf
import numpy as np

LAYERS = 3
WIDTH = 256
HEADS = 4
KEY_HEADS = 2
HIDDEN = 512
TOKENS = [b"<unk>", b"<s>", b"</s>", *(b"<0x%02X>" % byte for byte in range(256))]


def write(path, weight_type, *, widened=False):
    """With widened, the weights are rounded to weight_type all the same, but stored as floats."""
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(256)
    writer.add_embedding_length(WIDTH)
    writer.add_block_count(LAYERS)
    writer.add_feed_forward_length(HIDDEN)
    writer.add_head_count(HEADS)
    writer.add_head_count_kv(KEY_HEADS)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_tokenizer_model("llama")
    writer.add_token_list(TOKENS)
    kinds = gguf.TokenType
    writer.add_token_types([kinds.UNKNOWN, kinds.CONTROL, kinds.CONTROL] + [kinds.BYTE] * 256)

    random = np.random.default_rng(6)
    stored_as = gguf.GGMLQuantizationType[weight_type]

    def matrix(name, outputs, inputs):
        values = random.normal(0, inputs**-0.5, (outputs, inputs)).astype(np.float32)
        rounded = gguf.quantize(values, stored_as)
        if widened:
            writer.add_tensor(f"{name}.weight", gguf.dequantize(rounded, stored_as))
        else:
            writer.add_tensor(f"{name}.weight", rounded, raw_dtype=stored_as)

    def norm(name):
        writer.add_tensor(f"{name}.weight", random.uniform(0.5, 1.5, WIDTH).astype(np.float32))

    matrix("token_embd", len(TOKENS), WIDTH)
    for layer in range(LAYERS):
        norm(f"blk.{layer}.attn_norm")
        matrix(f"blk.{layer}.attn_q", WIDTH, WIDTH)
        matrix(f"blk.{layer}.attn_k", WIDTH // HEADS * KEY_HEADS, WIDTH)
        matrix(f"blk.{layer}.attn_v", WIDTH // HEADS * KEY_HEADS, WIDTH)
        matrix(f"blk.{layer}.attn_output", WIDTH, WIDTH)
        norm(f"blk.{layer}.ffn_norm")
        matrix(f"blk.{layer}.ffn_gate", HIDDEN, WIDTH)
        matrix(f"blk.{layer}.ffn_up", HIDDEN, WIDTH)
        matrix(f"blk.{layer}.ffn_down", WIDTH, HIDDEN)
    norm("output_norm")
    matrix("output", len(TOKENS), WIDTH)

    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
