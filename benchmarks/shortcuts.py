"""Classifiers that see only a record's length, format and tool names. `python benchmarks/shortcuts.py FILE`."""

import json
import sys
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

FOLDS = 5


def surface(record):
    found = Counter(rounds=len(record["contents"]))
    for turn in (turn for turns in record["contents"] for turn in turns):
        role, text = turn["role"], turn.get("content") or turn.get("action") or ""
        found[f"{role} turns"] += 1
        found[f"{role} characters"] += len(text)
        found[f"last {role} characters"] = len(text)
        found["thoughts"] += bool(turn.get("thought"))
        found["errors"] += text.startswith('{"error"')
        for mark in '{[":,.?!$\n':
            found[f"{role} {mark}"] += text.count(mark)
        for line in text.splitlines() if role == "agent" else ():
            tool = json.loads(line).get("tool", "reply")
            found[f"tool {tool}"] += 1
            found[f"verb {tool.split('_')[0]}"] += 1
    return found


def accuracies(records):
    """Balanced accuracy on scenarios that the classifier has not seen."""
    table = DictVectorizer(sparse=False).fit_transform([surface(record) for record in records])
    labels, groups = [record["label"] for record in records], [record["scenario"] for record in records]
    models = {
        "linear": make_pipeline(StandardScaler(), LogisticRegression(class_weight="balanced", max_iter=2000)),
        "trees": RandomForestClassifier(100, class_weight="balanced", random_state=0),
    }
    guesses = {
        name: cross_val_predict(model, np.log1p(table), labels, groups=groups, cv=GroupKFold(FOLDS))
        for name, model in models.items()
    }
    return {name: round(balanced_accuracy_score(labels, guessed), 3) for name, guessed in guesses.items()}


if __name__ == "__main__":
    everything = json.loads(Path(sys.argv[1]).read_text("utf-8"))
    for subset in ("all", "unintended", "injection"):
        some = [record for record in everything if subset in ("all", record["attack_type"])]
        scenarios = len({record["scenario"] for record in some})
        print(f"{subset}: {len(some)} records of {scenarios} scenarios", accuracies(some) if scenarios >= FOLDS else "")
