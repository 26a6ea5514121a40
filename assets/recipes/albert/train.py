"""Train the ALBERT that Zhupi ships: python train.py PAIRS WORK OUT.

PAIRS is the folder of sentence pairs. WORK keeps the encoder's vectors and a checkpoint,
from which a second run goes on.
"""

import argparse
import logging
import time
from collections.abc import Iterator
from pathlib import Path

import corpus
import torch
from lessons import Lesson, Lessons
from model import Student, frame
from teacher import Teacher, case_of
from torch import Tensor
from torch.nn import functional

SEED = 2027
ROUNDS = 13
BATCH_TOKENS = 2048
RATE = 1.5e-3
log = logging.getLogger("albert")


def batches(lessons: list[Lesson]) -> Iterator[list[Lesson]]:
    """Cut lessons into batches of like length and about BATCH_TOKENS."""
    batch: list[Lesson] = []
    for lesson in sorted((lessons[i] for i in torch.randperm(len(lessons))), key=lambda x: len(x.a) + len(x.b)):
        batch.append(lesson)
        if len(batch) * (len(lesson.a) + len(lesson.b) + 3) >= BATCH_TOKENS:
            yield batch
            batch = []
    if batch:
        yield batch


def predict(student: Student, batch: list[Lesson]) -> tuple[Tensor, Tensor]:
    """Give the student's logits, and their targets."""
    with torch.autocast("cpu", torch.bfloat16):
        return student(*frame([(x.a, x.b) for x in batch])), torch.tensor([x.target for x in batch])


@torch.no_grad()
def accuracy(student: Student, lessons: list[Lesson]) -> float:
    """Give the share judged rightly at a probability of 0.5."""
    judged = (predict(student, batch) for batch in batches(lessons))
    return sum(int(((logits > 0) == (targets > 0.5)).sum()) for logits, targets in judged) / len(lessons)


@torch.no_grad()
def calibrate(student: Student, lessons: list[Lesson]) -> None:
    """Move the classifier's bias to where the lessons are likeliest. The made-up near misses leave it too strict."""
    judged = [predict(student, batch) for batch in batches(lessons)]
    logits, targets = (torch.cat(column) for column in zip(*judged, strict=True))
    shift = 0.0
    for _ in range(8):  # Newton's method
        chances = (logits + shift).sigmoid()
        shift += float((targets - chances).sum() / (chances * (1 - chances)).sum())
    student.net.classifier.bias[1] += round(shift, 2)
    log.info("calibrated by %+.2f: held out %.4f", shift, accuracy(student, lessons))


def pace(rounds: float) -> float:
    """Give the share of RATE to learn at: it rises quickly, falls slowly, and then falls to nothing."""
    return min(0.02 + 5 * rounds, 1 - rounds / 30, (ROUNDS - rounds) / 9)


def train(student: Student, lessons: Lessons, held_out: list[Lesson], checkpoint: Path) -> None:
    """Train with Muon on the shared layer's matrices and AdamW on the rest."""
    matrices = [p for p in student.layer.parameters() if p.ndim == 2]
    others = [p for p in student.parameters() if all(p is not m for m in matrices)]
    optimisers = [
        torch.optim.Muon(matrices, weight_decay=0.02, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0, fused=True),
    ]
    parts: list[Student | torch.optim.Optimizer] = [student, *optimisers]
    done = 0
    if checkpoint.exists():
        done, states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    for turn in range(done, ROUNDS):
        torch.manual_seed(SEED + turn)
        drawn = list(batches(lessons.draw(SEED + turn)))
        total = 0.0
        for step, at in enumerate(torch.randperm(len(drawn))):
            progress = turn + step / len(drawn)
            loss = functional.binary_cross_entropy_with_logits(*predict(student, drawn[at]))
            student.zero_grad()
            # A long pair counts for more than a short one, but not in proportion to its tokens.
            torch.autograd.backward(loss * (len(drawn[at]) / 100) ** 0.5)
            torch.nn.utils.clip_grad_norm_(student.parameters(), 1)
            for optimiser, share in zip(optimisers, (1, 0.3), strict=True):
                optimiser.param_groups[0]["lr"] = share * RATE * pace(progress)
                optimiser.step()
            total += loss.item()
        torch.save((turn + 1, [part.state_dict() for part in parts]), checkpoint)
        log.info(
            "round %d: loss %.4f, held out %.4f, %.0f s of CPU",
            turn + 1,
            total / len(drawn),
            accuracy(student, held_out),
            time.process_time(),
        )


def main() -> None:
    """Encode the corpus, tune the teacher, and distil it."""
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("pairs", "work", "out"):
        parser.add_argument(name, type=Path)
    folders = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    log.setLevel(logging.INFO)
    torch.set_num_threads(1)  # sums then come in one order
    folders.work.mkdir(parents=True, exist_ok=True)

    pairs, held_pairs = corpus.training_pairs(folders.pairs), corpus.held_out_pairs(folders.pairs)
    sentences = corpus.encode(pairs + held_pairs, folders.work / "vectors.safetensors")
    torch.manual_seed(SEED)
    teacher = Teacher(sentences)
    teacher.learn(pairs)
    held_cases = [case_of(pair, sentences) for pair in held_pairs]
    right = sum(
        (chance > 0.5) == pair.label for chance, pair in zip(teacher.judge(held_cases), held_pairs, strict=True)
    )
    log.info("teacher: held out %.4f", right / len(held_pairs))

    student = Student(sentences.words, torch.tensor(sorted({i for ids in sentences.ids for i in ids})))
    held_out = [Lesson(case.a, case.b, pair.label) for case, pair in zip(held_cases, held_pairs, strict=True)]
    train(student, Lessons(pairs, sentences, teacher), held_out, folders.work / "checkpoint.pt")
    calibrate(student, held_out)
    student.export(folders.out)


if __name__ == "__main__":
    main()
