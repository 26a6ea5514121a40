"""The teacher: the encoder's cosines and word table, tuned to people's labels, so that it can label any pair.

The encoder's cosine alone misses what decides most pairs: which words have no match in the other sentence.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched

import torch
from corpus import QUESTIONS, STATEMENTS, TAPS, Pair, Sentences
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

SOURCES = [*QUESTIONS, *STATEMENTS]
EPOCHS = 6
BATCH = 128


@dataclass(frozen=True)
class Case:
    """Two runs of tokens, to be judged by the standard of one source."""

    a: list[int]
    b: list[int]
    source: str
    rows: tuple[int, int] | None = None  # in Sentences, unless the encoder has not read them


def case_of(pair: Pair, sentences: Sentences) -> Case:
    """Look a pair up."""
    a, b = sentences.index[pair.a], sentences.index[pair.b]
    return Case(sentences.ids[a], sentences.ids[b], pair.source, (a, b))


@dataclass(frozen=True)
class View:
    """What the teacher sees of a batch of cases."""

    ids: Tensor  # side, case, token; 0 pads
    matches: Tensor  # side, case, token, signal
    cosines: Tensor  # case, tap; 0 where the encoder has not read the case
    sources: Tensor


class Teacher(nn.Module):
    """Weighs each token by what it is and by how well the other sentence matches it."""

    def __init__(self, sentences: Sentences) -> None:
        """Start untrained."""
        super().__init__()
        self.sentences = sentences
        counts = torch.bincount(torch.tensor([i for ids in sentences.ids for i in ids]), minlength=len(sentences.words))
        self.rarity = 1 - counts.log1p() / counts.max().log1p()
        self.words = functional.normalize(sentences.words - sentences.words[counts > 0].mean(0), dim=1)
        self.spellings = [s.lstrip("▁").lower() for s in sentences.spellings]
        self.meaning = nn.Sequential(nn.Dropout(0.2), nn.Linear(self.words.shape[1], 32))
        self.token = nn.Sequential(nn.Linear(32 + 6, 64), nn.GELU(), nn.Linear(64, 16), nn.Softplus())
        self.standard = nn.Embedding(len(SOURCES), 8)
        self.verdict = nn.Sequential(nn.Linear(3 * 16 + len(TAPS) + 1 + 8, 64), nn.GELU(), nn.Linear(64, 1))

    def view(self, cases: Sequence[Case]) -> View:
        """Work out how each token of each case is matched."""
        sides = [(c.a, c.b) for c in cases] + [(c.b, c.a) for c in cases]
        ids = pad_sequence([torch.tensor(own) for own, _ in sides], batch_first=True).unflatten(0, (2, -1))
        spelled = pad_sequence([torch.tensor(self.spelled(*side)) for side in sides], batch_first=True).unflatten(
            0, (2, -1)
        )
        a, b = self.words[ids] * (ids > 0)[..., None]
        alike = a @ b.mT
        nearest = torch.stack([alike.amax(2), alike.amax(1)])
        matches = torch.cat([spelled, torch.stack([nearest, (nearest > 0.99).float(), self.rarity[ids]], -1)], -1)
        rows = torch.tensor([c.rows or (0, 0) for c in cases])
        cosines = self.sentences.vectors[rows].prod(1).sum(-1) * torch.tensor([[c.rows is not None] for c in cases])
        return View(ids, matches, cosines, torch.tensor([SOURCES.index(c.source) for c in cases]))

    def spelled(self, own: list[int], other: list[int]) -> list[tuple[float, float, float]]:
        """Give each token's share of characters in the other text, whether it is there in context, and its size."""
        text = "".join(self.spellings[i] for i in other)
        words = [self.spellings[i] for i in own]
        return [
            (
                sum(c in text for c in word) / len(word) if word else 1.0,
                float(before + word in text),
                min(len(word), 4) / 4,
            )
            for before, word in zip(["", *words], words, strict=False)
        ]

    def forward(self, view: View) -> Tensor:
        """Give the logit of "similar"."""
        real = (view.ids > 0)[..., None]
        tokens = self.token(torch.cat([self.meaning(4 * self.words[view.ids]), 4 * view.matches - 2], -1)) * real
        a, b = sums = tokens.sum(2)
        means = (sums / real.sum(2)).sum(0)
        read = view.cosines[:, :1] != 0
        if self.training:
            read &= torch.rand(read.shape) < 0.7  # so that it learns to do without the encoder too
        nearness = -(1.01 - view.cosines).log() - 2
        seen = [
            torch.minimum(a, b).log1p(),
            torch.maximum(a, b).log1p(),
            means,
            nearness * read,
            read,
            self.standard(view.sources),
        ]
        logits: Tensor = self.verdict(torch.cat(seen, -1))
        return logits[:, 0]

    def learn(self, pairs: list[Pair]) -> None:
        """Fit people's labels."""
        cases = [case_of(pair, self.sentences) for pair in pairs]
        batches = [
            (self.view([cases[i] for i in batch]), torch.tensor([pairs[i].label for i in batch]))
            for batch in by_length(cases)
        ]
        optimiser = torch.optim.AdamW(self.parameters(), weight_decay=0.05)
        schedule = torch.optim.lr_scheduler.OneCycleLR(
            optimiser, 6e-3, total_steps=EPOCHS * len(batches), pct_start=0.1
        )
        for _ in range(EPOCHS):
            for at in torch.randperm(len(batches)):
                view, labels = batches[at]
                weights = 1 + 2.0 * (view.sources == SOURCES.index("lcqmc.dev"))
                optimiser.zero_grad()
                torch.autograd.backward(functional.binary_cross_entropy_with_logits(self(view), labels, weights))
                optimiser.step()
                schedule.step()
        self.eval()

    @torch.no_grad()
    def judge(self, cases: list[Case]) -> list[float]:
        """Give the probability that each case is similar."""
        chances = torch.zeros(len(cases))
        for batch in by_length(cases):
            chances[list(batch)] = self(self.view([cases[i] for i in batch])).sigmoid()
        return [float(p) for p in chances.tolist()]


def by_length(cases: list[Case]) -> list[tuple[int, ...]]:
    """Batch cases of like length, which wastes little on padding."""
    shuffled: list[int] = torch.randperm(len(cases)).tolist()
    return list(batched(sorted(shuffled, key=lambda i: max(len(cases[i].a), len(cases[i].b))), BATCH, strict=False))
