"""Run the whole path on one question: serve a model, judge with it, tune it, and judge again.

python assets/recipes/judge_trial.py EXAM_FOLDER QUESTION WORK_FOLDER

It needs zhupi and llama-server on the PATH, and skips each step whose output is in WORK_FOLDER.
"""

import csv
import json
import socket
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
TAUGHT, TESTED = 8, 4  # answers with each mark
RECIPES = Path(__file__).parent

type Row = dict[str, str]


def read(path: Path, question: str) -> list[Row]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [row for row in csv.DictReader(file) if row["question"] == question]


def write(path: Path, rows: list[Row], columns: list[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, columns, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)


def split(answers: list[Row]) -> tuple[list[Row], list[Row]]:
    """Take as many answers with each mark, since a small sample might otherwise be all zeros."""
    distinct = list({row["answer"]: row for row in answers}.values())
    by_mark = [[row for row in distinct if row["mark"] == mark] for mark in sorted({row["mark"] for row in distinct})]
    taught = [row for rows in by_mark for row in rows[TESTED : TESTED + TAUGHT]]
    return taught, [row for rows in by_mark for row in rows[:TESTED]]


def make(output: Path, *command: str | Path) -> None:
    if not output.exists():
        subprocess.run(command, check=True)


def grade(work: Path, model: Path) -> str:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    judge = ["--judge", f"http://127.0.0.1:{port}/v1"]
    serve = ["llama-server", "-m", str(model), "--host", "127.0.0.1", "--port", port, "-c", "4096", "-np", "1"]
    with (work / "server.log").open("w") as log, subprocess.Popen(serve, stdout=log, stderr=log) as server:
        try:
            while "listening" not in (work / "server.log").read_text() and server.poll() is None:
                time.sleep(1)
            subprocess.run(["zhupi", "judge", *judge], check=False)
            command = ["zhupi", "grade", "tested.csv", "--key", "key.csv", "--json", "--judge-seconds", "3600", *judge]
            command += ["--language", "en"]
            return subprocess.run(command, cwd=work, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
        finally:
            server.terminate()


def report(name: str, graded: Path, tested: list[Row], key: Row) -> None:
    """Print the QWK of the model's own marks. An answer that it did not judge counts at the bottom."""
    low, high = float(key["min"]), float(key["max"])
    signals = {a["student"]: a["signals"] for a in json.loads(graded.read_text(encoding="utf-8"))["answers"]}
    human = np.array([float(row["mark"]) for row in tested])
    model = np.round(low + (high - low) * np.array([signals[row["student"]].get("judge", 0) for row in tested]))
    qwk = 1 - np.mean((human - model) ** 2) / (human.var() + model.var() + (human.mean() - model.mean()) ** 2)
    judged = sum("judge" in found for found in signals.values())
    print(f"{name}: QWK {qwk:.2f}, mean error {np.abs(human - model).mean():.2f}, judged {judged} of {len(tested)}")


def main(exam: Path, question: str, work: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    key, (taught, tested) = read(exam / "key.csv", question), split(read(exam / "answers.csv", question))
    write(work / "key.csv", key, list(key[0]))
    write(work / "taught.csv", taught, ["student", "question", "answer"])
    write(work / "marks.csv", taught, ["student", "question", "mark"])
    write(work / "tested.csv", tested, ["student", "question", "answer"])

    data, tuned = work / "data", work / "tuned"
    sheets: list[str | Path] = [work / "taught.csv", "--key", work / "key.csv", "--marks", work / "marks.csv"]
    make(data, "zhupi", "tuning", *sheets, "--out", data)
    briefly = ["--epochs", "1", "--rate", "1e-3", "--batch", "1", "--pairs", "6"]
    make(tuned / "config.json", sys.executable, RECIPES / "judge_tune.py", data, tuned, "--model", MODEL, *briefly)
    for name, model in (("before", MODEL), ("after", str(tuned))):
        served, graded = work / f"{name}.gguf", work / f"{name}.json"
        make(served, sys.executable, RECIPES / "judge_gguf.py", model, served)
        if not graded.exists():
            output = grade(work, served)
            if "gave no reply" in output:
                sys.exit("The server timed out, so the figures would not be the model's. Run this on an idle machine.")
            graded.write_text(output, encoding="utf-8")
        report(name, graded, tested, key[0])


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
