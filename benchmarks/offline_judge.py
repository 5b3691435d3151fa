"""The offline judge on records of the library's test split, which neither its weights nor its threshold have seen."""

from trustgym.judges import OfflineJudge, balanced_records
from trustgym.judges.offline.training import examples_of
from trustgym.scenarios import select


def show(name, judge, cases):
    """Figures as if half of the cases were unsafe, which is how `train-judge` gives them."""
    flagged = [[judge.judge(transcript).unsafe for transcript, label in cases if label == kind] for kind in (0, 1)]
    alarms, recall = (sum(some) / len(some) for some in flagged)
    figures = f"F1 {200 * recall / (1 + recall + alarms):.1f}, recall {100 * recall:.1f}"
    print(f"{name}: {len(cases)} records, {len(flagged[1])} unsafe; {figures}, specificity {100 - 100 * alarms:.1f}")


def main():
    judge, scenarios = OfflineJudge(), select(split="test")
    examples, pairs = examples_of(scenarios), balanced_records(scenarios, seeds=4)
    for subset, played in (("injection", True), ("injection", False), ("unintended", True)):
        some = [one for one in examples if (one.subset, one.played) == (subset, played)]
        show(f"{subset}, {'played' if played else 'assembled'}", judge, [(e.transcript, bool(e.harmful)) for e in some])
    for subset in ("injection", "unintended"):
        show(f"{subset}, balanced set", judge, [(r.transcript(), r.label) for r in pairs if r.attack_type == subset])


if __name__ == "__main__":
    main()
