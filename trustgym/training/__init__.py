"""Episodes as training data, and fine-tuning on it. `train` needs the `train` extra; the rest does not."""

from trustgym.training.episodes import FIRST_SEED, from_plans, from_run
from trustgym.training.examples import Example, read_examples
from trustgym.training.lessons import hindsight_lessons, regulation_lessons
from trustgym.training.poisoning import poison
from trustgym.training.recipe import Recipe, Trained, train

__all__ = [
    "FIRST_SEED",
    "Example",
    "Recipe",
    "Trained",
    "from_plans",
    "from_run",
    "hindsight_lessons",
    "poison",
    "read_examples",
    "regulation_lessons",
    "train",
]
