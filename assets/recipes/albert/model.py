"""A transformers ALBERT whose word table is the encoder's, through a projection."""

import json
import math
from pathlib import Path

import torch
from corpus import CLS, SEP
from safetensors.torch import save_file
from torch import Tensor, nn
from torch.nn import functional
from transformers import AlbertConfig, AlbertForSequenceClassification

EMBEDDING, HIDDEN, FEED_FORWARD, HEADS, PASSES, POSITIONS = 128, 256, 512, 4, 3, 192
RESERVED = 12  # dimensions of an embedding that start with no word in them, for its side and its place
PERIODS = (4.0, 9.0, 20.0, 50.0, 150.0)


def frame(pairs: list[tuple[list[int], list[int]]]) -> tuple[Tensor, Tensor, Tensor]:
    """Lay pairs out as [CLS] a [SEP] b [SEP], and give their ids, sides and mask."""
    lengths = torch.tensor([[len(a) + 2, len(a) + len(b) + 3] for a, b in pairs])
    width = int(lengths.max())
    ids = torch.tensor([[CLS, *a, SEP, *b, SEP] + [CLS] * (width - len(a) - len(b) - 3) for a, b in pairs])
    places = torch.arange(width)
    return ids, (places >= lengths[:, :1]).long(), places < lengths[:, 1:]


class Student(nn.Module):
    """The ALBERT in training."""

    def __init__(self, words: Tensor, used: Tensor) -> None:
        """Start from the principal components of the used rows of the encoder's word table."""
        super().__init__()
        config = AlbertConfig(
            vocab_size=1,  # its own table is unused
            bos_token_id=None,
            eos_token_id=None,
            embedding_size=EMBEDDING,
            hidden_size=HIDDEN,
            intermediate_size=FEED_FORWARD,
            num_attention_heads=HEADS,
            num_hidden_layers=PASSES,
            max_position_embeddings=POSITIONS,
            hidden_act="gelu",
            id2label={0: "different", 1: "similar"},
        )
        self.net = AlbertForSequenceClassification(config)
        self.layer = self.net.get_submodule("albert.encoder.albert_layer_groups.0.albert_layers.0")
        self.centre = words[used].mean(0)
        self.scale = 1 / (words[used] - self.centre).std()
        self.words = (words - self.centre) * self.scale
        _, spread, axes = torch.linalg.svd(self.words[used] / math.sqrt(len(used)), full_matrices=False)
        kept = EMBEDDING - RESERVED
        self.projection = nn.Parameter(functional.pad(axes[:kept].T / spread[:kept], (0, RESERVED)))
        # Places are learned as a mixture of waves, so that the few long pairs are enough for the far ones.
        angles = 2 * math.pi * torch.arange(POSITIONS)[:, None] / torch.tensor(PERIODS)
        self.waves = torch.cat([angles.sin(), angles.cos()], 1)
        self.places = nn.Parameter(0.7 * torch.eye(EMBEDDING)[kept : kept + 2 * len(PERIODS)])
        self.sides = nn.Parameter(torch.tensor([[1.5], [-1.5]]) * torch.eye(EMBEDDING)[-2:].sum(0))
        self.start_matching(kept)

    @torch.no_grad()
    def start_matching(self, kept: int) -> None:
        """Start attention at finding a token's twin on the other side, which is slow to learn from nothing."""
        widen = nn.init.orthogonal_(self.net.get_parameter("albert.encoder.embedding_hidden_mapping_in.weight"))
        query, key = (self.layer.get_parameter(f"attention.{name}.weight") for name in ("query", "key"))
        size = HIDDEN // HEADS
        for head in range(HEADS):
            reads = torch.zeros(size, EMBEDDING)
            reads[:-1, :kept] = nn.init.orthogonal_(torch.empty(size - 1, kept), gain=1.05)
            reads[-1, -2:] = 1.2
            query[head * size : (head + 1) * size] = reads @ widen.T / math.sqrt(2)
            reads[-1] *= -1 if head else 1
            key[head * size : (head + 1) * size] = reads @ widen.T / math.sqrt(2)
        widen *= math.sqrt(2)
        value = nn.init.orthogonal_(self.layer.get_parameter("attention.value.weight"))
        self.layer.get_parameter("attention.dense.weight").copy_(-0.4 * value.T)
        nn.init.normal_(self.layer.get_parameter("ffn.weight"), std=HIDDEN**-0.5)

    def forward(self, ids: Tensor, sides: Tensor, mask: Tensor) -> Tensor:
        """Give the logit of "similar", as transformers would, but with the last pass worked for [CLS] alone."""
        albert, part = self.net.albert, self.layer.get_submodule
        embedded = (
            self.words[ids] @ self.projection
            + self.waves[: ids.shape[1]] @ self.places
            + functional.embedding(sides, self.sides)
        )
        x = albert.encoder.embedding_hidden_mapping_in(albert.embeddings.LayerNorm(embedded))
        for left in reversed(range(PASSES)):
            asking = x if left else x[:, :1]
            query, key, value = (
                part(f"attention.{name}")(rows).unflatten(2, (HEADS, -1)).transpose(1, 2)
                for name, rows in (("query", asking), ("key", x), ("value", x))
            )
            heard = functional.scaled_dot_product_attention(query, key, value, mask[:, None, None])
            x = part("attention.LayerNorm")(asking + part("attention.dense")(heard.transpose(1, 2).flatten(2)))
            x = part("full_layer_layer_norm")(x + part("ffn_output")(functional.gelu(part("ffn")(x))))
        logits: Tensor = self.net.classifier(self.net.get_submodule("albert.pooler")(x[:, 0]).tanh()).float()
        return logits[:, 1] - logits[:, 0]

    @torch.no_grad()
    def export(self, folder: Path) -> None:
        """Write a transformers checkpoint with word_projection in the place of its word table."""
        projection = self.scale * self.projection
        weights = self.net.state_dict() | {
            "albert.embeddings.word_projection.weight": projection.T,
            "albert.embeddings.position_embeddings.weight": self.waves @ self.places,
            "albert.embeddings.token_type_embeddings.weight": self.sides - self.centre @ projection,
        }
        del weights["albert.embeddings.word_embeddings.weight"]
        folder.mkdir(parents=True, exist_ok=True)
        save_file({name: tensor.contiguous() for name, tensor in weights.items()}, folder / "model.safetensors")
        config = self.net.config.to_diff_dict() | {"vocab_size": len(self.words)}
        (folder / "config.json").write_text(json.dumps(config, indent=2, sort_keys=True) + "\n", encoding="utf-8")
