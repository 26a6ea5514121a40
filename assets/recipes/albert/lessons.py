"""The stream of pairs that the student learns from: labelled, mined, edited and joined."""

import random
from dataclasses import dataclass, replace

import torch
from corpus import QUESTIONS, Pair, Sentences
from model import POSITIONS
from teacher import Case, Teacher, case_of

# Questions are all held to LCQMC's standard, and made-up statements to STS-B's, which is graded.
STRICT, GRADED = "lcqmc.dev", "stsb_en.train"
LIKE_LCQMC = (STRICT, "simclue.clean")


@dataclass(frozen=True)
class Lesson:
    """Two runs of tokens, and the probability that they are similar."""

    a: list[int]
    b: list[int]
    target: float


class Lessons:
    """Draws lessons, afresh for each round."""

    def __init__(self, pairs: list[Pair], sentences: Sentences, teacher: Teacher) -> None:
        """Label the corpus, and the nearest neighbours of its sentences."""
        self.sentences, self.teacher, self.random = sentences, teacher, random.Random()
        groups = {
            "lcqmc": [p for p in pairs if p.source in LIKE_LCQMC],
            "questions": [p for p in pairs if p.source in QUESTIONS and p.source not in LIKE_LCQMC],
            "english": [p for p in pairs if p.source.startswith("stsb_en")],
            "chinese": [p for p in pairs if p.source not in QUESTIONS and not p.source.startswith("stsb_en")],
        }
        self.standard = {"lcqmc": STRICT, "questions": STRICT, "english": GRADED, "chinese": "stsb_zh.train"}
        self.labelled = {name: self.blend(group) for name, group in groups.items()}
        self.mined = {
            name: self.mine(group, self.standard[name], 4 if name == "lcqmc" else 1) for name, group in groups.items()
        }
        # Tokens that carry content, by whether they are English, so that one can stand in for another.
        self.content = {
            i
            for i in {i for ids in sentences.ids for i in ids}
            if teacher.rarity[i] > 0.5 and teacher.spellings[i].isalnum()
        }
        self.latin = {i: teacher.spellings[i].isascii() for i in self.content}
        self.stand_ins = {kind: sorted(i for i in self.content if self.latin[i] == kind) for kind in (False, True)}

    def blend(self, pairs: list[Pair]) -> list[Lesson]:
        """Average people's labels with the teacher's. A stricter source's "different" counts for less."""
        cases = [case_of(replace(p, source=STRICT) if p.source in QUESTIONS else p, self.sentences) for p in pairs]
        trust = [0.25 if p.source in QUESTIONS and p.source not in LIKE_LCQMC and not p.label else 0.5 for p in pairs]
        return [
            Lesson(case.a, case.b, weight * pair.label + (1 - weight) * chance)
            for pair, case, chance, weight in zip(pairs, cases, self.teacher.judge(cases), trust, strict=True)
        ]

    def mine(self, pairs: list[Pair], standard: str, count: int) -> list[Lesson]:
        """Pair each sentence with the nearest of those that it has not met."""
        met = {(self.sentences.index[p.a], self.sentences.index[p.b]) for p in pairs}
        rows = torch.tensor(sorted({row for pair in met for row in pair}))
        vectors = self.sentences.vectors[rows, 0]
        nearest = torch.cat([(some @ vectors.T).topk(count + 2).indices for some in vectors.split(1024)])
        found = {
            (min(a, b), max(a, b))
            for a, near in zip(rows.tolist(), rows[nearest].tolist(), strict=True)
            for b in near
            if a != b
        }
        fresh = sorted(found - met - {(b, a) for a, b in met})
        return self.judged([Case(self.sentences.ids[a], self.sentences.ids[b], standard, (a, b)) for a, b in fresh])

    def judged(self, cases: list[Case]) -> list[Lesson]:
        """Let the teacher label cases."""
        return [Lesson(c.a, c.b, chance) for c, chance in zip(cases, self.teacher.judge(cases), strict=True)]

    def draw(self, seed: int) -> list[Lesson]:
        """Draw one round."""
        self.random.seed(seed)
        lessons: list[Lesson] = []
        for group, labelled, mined, edited in (
            ("lcqmc", 4500, 2500, 4000),
            ("questions", 2000, 500, 500),
            ("english", 1200, 200, 400),
            ("chinese", 1200, 200, 400),
        ):
            lessons += self.random.sample(self.labelled[group], labelled) + self.random.sample(self.mined[group], mined)
            lessons += self.judged([self.edit(group) for _ in range(edited)])
        lessons += [self.join(group) for group in ("english", "chinese", "chinese", "lcqmc") for _ in range(150)]
        return [self.turn(self.rename(lesson)) for lesson in lessons]

    def edit(self, group: str) -> Case:
        """Take a pair, or a sentence and itself, and cut, add, swap or move a few tokens on one side."""
        pick = self.random.choice
        first, second = (pick(self.labelled[group]) for _ in range(2))
        pair = max(first, second, key=lambda lesson: lesson.target)
        a, b = pick([(pair.a, pair.b), (pair.b, pair.a), (pair.a, pair.a)])
        donor = pick(self.labelled[group]).a
        at, source = self.random.randrange(len(b)), self.random.randrange(len(donor))
        end, foreign = at + pick([1, 1, 2]), donor[source : source + pick([1, 1, 2, 3])]
        edits = [b[:at] + b[end:], b[:at] + foreign + b[at:], b[:at] + foreign + b[end:], b[at:] + b[:at]]
        return Case(a, self.random.choices(edits, [3, 2, 3, 1])[0] or b, self.standard[group])

    def join(self, group: str) -> Lesson:
        """Make a pair as long as an exam answer: some of its parts match, in any order, and some are missing."""
        leaning = self.random.choice([min, max, max])
        choices = self.random.randint(1, 5)
        a: list[list[int]] = []
        b: list[list[int]] = []
        size, matched = 0, 0.0
        for _ in range(self.random.randint(2, 7)):
            part = leaning(self.random.sample(self.labelled[group], choices), key=lambda lesson: lesson.target)
            length = len(part.a) + len(part.b)
            if size + length > POSITIONS - 3:
                break
            if a and self.random.random() < 0.2:
                self.random.choice([a, b]).append(part.a)
                size += len(part.a)
                continue
            a.append(part.a)
            b.append(part.b)
            size, matched = size + length, matched + length * part.target
        if self.random.random() < 0.5:
            self.random.shuffle(b)
        return Lesson([i for part in a for i in part], [i for part in b for i in part], matched / size)

    def rename(self, lesson: Lesson) -> Lesson:
        """Swap content that both sides share for other content, so that matching is learned and not the words."""
        shared = sorted(self.content.intersection(lesson.a, lesson.b))
        names = {i: self.random.choice(self.stand_ins[self.latin[i]]) for i in shared if self.random.random() < 0.4}
        return Lesson([names.get(i, i) for i in lesson.a], [names.get(i, i) for i in lesson.b], lesson.target)

    def turn(self, lesson: Lesson) -> Lesson:
        """Put either side first."""
        return lesson if self.random.random() < 0.5 else Lesson(lesson.b, lesson.a, lesson.target)
