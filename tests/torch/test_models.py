"""Small models from transformers, with random weights: forward, backward and generating."""

import pytest
import torch
import transformers as hf
from comparison import assert_devices_agree, gradients

VOCABULARY = 96
SIZES = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2}
TOKENS = {"vocab_size": VOCABULARY, "pad_token_id": 0, "bos_token_id": 1, "eos_token_id": 2}


def tokens():
    return torch.randint(3, VOCABULARY, (2, 9))


def text():
    mask = torch.ones(2, 9, dtype=torch.long)
    mask[1, :3] = 0
    # The outputs at padding mean nothing, so none is given a label.
    labels = tokens()
    labels[1, :4] = -100
    return {"input_ids": tokens(), "attention_mask": mask, "labels": labels}


def images():
    return {"pixel_values": torch.randn(4, 3, 32, 32), "labels": torch.tensor([0, 1, 1, 0])}


def llama():
    config = hf.LlamaConfig(**SIZES, **TOKENS, num_attention_heads=4, num_key_value_heads=2)
    return hf.LlamaForCausalLM(config), text()


def gpt2():
    config = hf.GPT2Config(**TOKENS, n_embd=32, n_layer=2, n_head=4, tie_word_embeddings=False)
    return hf.GPT2LMHeadModel(config), text()


def bert():
    return hf.BertForMaskedLM(hf.BertConfig(**SIZES, **TOKENS, num_attention_heads=4)), text()


def t5():
    sizes = {"d_model": 32, "d_kv": 8, "d_ff": 64, "num_layers": 2, "num_heads": 4}
    config = hf.T5Config(**sizes, **TOKENS, decoder_start_token_id=0)
    return hf.T5ForConditionalGeneration(config), text()


def vit():
    config = hf.ViTConfig(**SIZES, num_attention_heads=4, image_size=32, patch_size=8)
    return hf.ViTForImageClassification(config), images()


def resnet():
    config = hf.ResNetConfig(embedding_size=8, hidden_sizes=[16, 32], depths=[1, 1])
    return hf.ResNetForImageClassification(config), images()


def whisper():
    sizes = {"d_model": 32, "num_mel_bins": 8, "max_source_positions": 16}
    for side in ("encoder", "decoder"):
        sizes |= {f"{side}_layers": 2, f"{side}_attention_heads": 4, f"{side}_ffn_dim": 64}
    config = hf.WhisperConfig(
        **sizes, **TOKENS, decoder_start_token_id=1, begin_suppress_tokens=None
    )
    inputs = {"input_features": torch.randn(2, 8, 32), "labels": tokens()}
    return hf.WhisperForConditionalGeneration(config), inputs


def on(device, build):
    model, inputs = build()
    return model.to(device).eval(), {name: value.to(device) for name, value in inputs.items()}


@pytest.mark.parametrize("build", [llama, gpt2, bert, t5, vit, resnet, whisper])
def test_forward_and_backward(build):
    def step(device):
        model, inputs = on(device, build)
        with torch.no_grad():
            logits = model(**inputs).logits
        if "attention_mask" in inputs:
            logits = logits[inputs["attention_mask"].bool()]
        # The devices would drop different elements, and ResNet alone has no dropout.
        loss = model.train(build is resnet)(**inputs).loss
        loss.backward()
        results = {"logits": logits, "loss": loss, "gradients": gradients(model)}
        return results | dict(model.named_buffers())

    assert_devices_agree(step)


@pytest.mark.parametrize("beams", [1, 3])
@pytest.mark.parametrize("build", [llama, gpt2, t5, whisper])
def test_generating(build, beams):
    def generate(device):
        model, inputs = on(device, build)
        del inputs["labels"]
        result = model.generate(
            **inputs,
            min_new_tokens=6,
            max_new_tokens=6,
            num_beams=beams,
            return_dict_in_generate=True,
            output_logits=True,
        )
        return {"tokens": result.sequences, "logits": torch.stack(result.logits)}

    assert_devices_agree(generate)


def test_sampling_follows_the_seed_and_keeps_to_the_top_tokens():
    model, inputs = on("npu", llama)
    prompt = inputs["input_ids"]

    def sample(seed):
        torch.manual_seed(seed)
        options = {"min_new_tokens": 8, "max_new_tokens": 8, "top_k": 5, "top_p": 0.99}
        return model.generate(prompt, do_sample=True, **options).cpu()

    sampled = sample(1)
    assert torch.equal(sample(1), sampled)
    assert not torch.equal(sample(2), sampled)
    logits = model.cpu()(sampled).logits[:, -9:-1]
    logits[..., TOKENS["eos_token_id"]] = -torch.inf  # as min_new_tokens does
    assert (logits.topk(5).indices == sampled[:, -8:, None]).any(dim=-1).all()


@pytest.mark.parametrize("build", [gpt2, bert])
def test_training_with_dropout_lowers_the_loss(build):
    torch.manual_seed(0)
    model, inputs = on("npu", build)
    before = model(**inputs).loss.item()
    optimizer = torch.optim.AdamW(model.train().parameters(), lr=0.01)
    assert model(**inputs).loss.item() != model(**inputs).loss.item()
    for _ in range(15):
        optimizer.zero_grad()
        model(**inputs).loss.backward()
        optimizer.step()
    assert model.eval()(**inputs).loss.item() < before / 2
