"""Tune a language model to judge as one teacher marks: SFT and then DPO, each with LoRA.

zhupi tuning answers.csv --key key.csv --marks marks.csv --out data
python assets/recipes/judge_tune.py data tuned --model HuggingFaceTB/SmolLM2-135M-Instruct

The output is a whole model, with both adapters merged in.
"""

import argparse
import json
import os
import random
from pathlib import Path
from typing import Any

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # TRL reads it on import

import torch
from datasets import Dataset
from peft import LoraConfig
from transformers import AutoModelForCausalLM, AutoTokenizer, set_seed
from trl import DPOConfig, DPOTrainer, SFTConfig, SFTTrainer

SEED = 0


def load(path: Path, most: int | None) -> Dataset:
    """Read the lines in memory: load_dataset would leave a copy of the answers in its cache."""
    with path.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    random.Random(SEED).shuffle(rows)
    return Dataset.from_list(rows[:most])


def lora() -> LoraConfig:
    return LoraConfig(r=16, lora_alpha=32, target_modules="all-linear", task_type="CAUSAL_LM")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder that zhupi tuning wrote")
    parser.add_argument("out", type=Path)
    parser.add_argument("--model", required=True, help="a Hugging Face name, or a folder")
    parser.add_argument("--epochs", type=float, default=2, help="of SFT; DPO has one")
    parser.add_argument("--rate", type=float, default=2e-4, help="of SFT; DPO has a twentieth")
    parser.add_argument("--batch", type=int, default=4, help="lines a step")
    parser.add_argument("--pairs", type=int, help="use at most so many preference pairs")
    args = parser.parse_args()

    set_seed(SEED)
    gpu = torch.cuda.is_available()
    shared: dict[str, Any] = {
        "output_dir": str(args.out),
        "per_device_train_batch_size": 1,
        "gradient_accumulation_steps": args.batch,
        "gradient_checkpointing": gpu,
        "max_length": None,  # a cut would fall on the judgement, which comes last
        "use_cpu": not gpu,
        "bf16": True,
        "save_strategy": "no",
        "report_to": "none",
        "seed": SEED,
    }
    tokeniser = AutoTokenizer.from_pretrained(args.model)
    model = AutoModelForCausalLM.from_pretrained(args.model, dtype=torch.bfloat16)

    sft = SFTTrainer(
        model,
        args=SFTConfig(learning_rate=args.rate, num_train_epochs=args.epochs, **shared),
        train_dataset=load(args.data / "sft.jsonl", None),
        processing_class=tokeniser,
        peft_config=lora(),
    )
    sft.train()

    # A new adapter on the merged model makes the SFT model DPO's reference.
    dpo = DPOTrainer(
        sft.model.merge_and_unload(),
        args=DPOConfig(learning_rate=args.rate / 20, num_train_epochs=1, **shared),
        train_dataset=load(args.data / "dpo.jsonl", args.pairs),
        processing_class=tokeniser,
        peft_config=lora(),
    )
    dpo.train()

    # DPO's changes are small enough to be rounded away in bfloat16.
    dpo.model.float().merge_and_unload().save_pretrained(args.out)
    tokeniser.save_pretrained(args.out)


if __name__ == "__main__":
    main()
