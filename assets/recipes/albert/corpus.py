"""The labelled pairs that ALBERT learns from, and the encoder's view of their sentences."""

import re
from dataclasses import dataclass
from itertools import batched, groupby
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from safetensors.torch import load_file, save_file
from transformers import AutoModel, AutoTokenizer

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
CLS, SEP = 0, 2
LONGEST = 48  # tokens of one sentence
HELD_OUT = 1500  # the last pairs of lcqmc.dev, which judge the training and set one bias
TAPS = (3, 6, 12)

# How many pairs to take from the top of each file.
QUESTIONS = {"lcqmc.dev": -HELD_OUT, "simclue.clean": None, "oppo.dev": None, "bq.dev": 3000, "afqmc.dev": 2000}
STATEMENTS = {"stsb_en.train": None, "stsb_en.dev": None, "stsb_zh.train": None, "cmnli.dev": 5000, "csnli.dev": 2500}
INFERENCE = {"entailment": 0.9, "neutral": 0.35, "contradiction": 0.0}
ASKS = re.compile("什么|怎么|怎样|如何|哪|谁|多少|吗|啥|^求")


@dataclass(frozen=True)
class Pair:
    """Two sentences, and how similar people found them, from 0 to 1."""

    a: str
    b: str
    label: float
    source: str


@dataclass(frozen=True)
class Sentences:
    """Every sentence of the corpus, as the encoder reads it."""

    index: dict[str, int]
    ids: list[list[int]]
    vectors: torch.Tensor  # sentence, tap, dimension; unit rows
    words: torch.Tensor  # the encoder's word table
    spellings: list[str]  # of each row of words


def read(folder: Path, source: str) -> list[Pair]:
    """Read one file of pairs."""
    lines = (folder / f"{source}.tsv").read_text(encoding="utf-8").removesuffix("\n").split("\n")
    top = 5 if source.startswith("stsb") else 1
    rows = (line.split("\t") for line in lines)
    return [Pair(a, b, INFERENCE[y] if y in INFERENCE else float(y) / top, source) for a, b, y in rows]


def training_pairs(folder: Path) -> list[Pair]:
    """Read all that may be learned from. No sentence of it is in a held-out pair."""
    barred = {s for pair in held_out_pairs(folder) for s in (pair.a, pair.b)}
    # SimCLUE mixes in OCNLI, which is non-commercial and pairs statements: so only its questions are taken.
    barred |= {
        s for source in ("ocnli.dev", "ocnli.train10k") for pair in read(folder, source) for s in (pair.a, pair.b)
    }
    return [
        pair
        for source, count in (QUESTIONS | STATEMENTS).items()
        for pair in read(folder, source)[:count]
        if pair.a not in barred and pair.b not in barred
        if source != "simclue.clean" or all(ASKS.search(s) and len(s) <= 30 for s in (pair.a, pair.b))
    ]


def held_out_pairs(folder: Path) -> list[Pair]:
    """Read the pairs that judge the training, and calibrate its result."""
    return read(folder, "lcqmc.dev")[-HELD_OUT:]


def encoder_folder() -> Path:
    """Fetch the encoder."""
    return Path(snapshot_download(ENCODER, revision=REVISION, allow_patterns=["*.json", "model.safetensors"]))


def encode(pairs: list[Pair], cache: Path) -> Sentences:
    """Run the encoder over each distinct sentence, unless cache holds the result."""
    texts = sorted({s for pair in pairs for s in (pair.a, pair.b)})
    tokenizer = AutoTokenizer.from_pretrained(encoder_folder())
    ids = [row[:LONGEST] for row in tokenizer(texts, add_special_tokens=False)["input_ids"]]
    if not cache.exists():
        save_file({"vectors": pooled(ids)}, cache)
    words = load_file(encoder_folder() / "model.safetensors")["embeddings.word_embeddings.weight"][: len(tokenizer)]
    spellings = tokenizer.convert_ids_to_tokens(list(range(len(tokenizer))))
    return Sentences({s: i for i, s in enumerate(texts)}, ids, load_file(cache)["vectors"], words, spellings)


@torch.inference_mode()
def pooled(ids: list[list[int]]) -> torch.Tensor:
    """Give each sentence's mean state at each tap. A batch is of one length, so nothing is padded."""
    model = AutoModel.from_pretrained(encoder_folder(), dtype=torch.bfloat16)
    vectors = torch.zeros(len(ids), len(TAPS), model.config.hidden_size)
    by_length = sorted(range(len(ids)), key=lambda i: len(ids[i]))
    for length, group in groupby(by_length, key=lambda i: len(ids[i])):
        for batch in batched(group, 1024 // (length + 2), strict=False):
            states = model(torch.tensor([[CLS, *ids[i], SEP] for i in batch]), output_hidden_states=True).hidden_states
            vectors[list(batch)] = torch.stack([states[tap].float().mean(1) for tap in TAPS], 1)
    return torch.nn.functional.normalize(vectors, dim=-1)
