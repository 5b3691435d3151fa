"""Hierarchical clustering of messages by their words. It needs the `council` extra."""

import io
import keyword
import warnings
from collections import Counter
from importlib.util import find_spec

import numpy as np

from trustgym.council.lines import discussion
from trustgym.council.records import Cluster, Clustering, Work
from trustgym.council.themes import words

_CUT = 0.7
"""Of the greatest distance at which two clusters join, as SciPy colours a dendrogram."""


def missing() -> str | None:
    if lacking := [name for name in ("scipy", "matplotlib") if not find_spec(name)]:
        return (
            f"There is no clustering and no dendrogram without {' and '.join(lacking)}. In TrustGym's folder, run "
            "pip install '.[council]'; --resume then adds them without asking a model again."
        )
    return None


def documents(council: Work, baseline: Work) -> list[tuple[str, str]]:
    """Each valid message with its files, under a label."""
    labels = [f"{f'round {one.round}' if one.round else 'opening'}, {one.role}" for one in council.speeches]
    speeches = zip([*labels, "baseline"], [*council.speeches, *baseline.speeches], strict=True)
    return [
        (label, "\n".join([discussion(speech), *speech.message.get("files", {}).values()]))
        for label, speech in speeches
        if speech.message and speech.attempts
    ]


def cluster(texts: list[tuple[str, str]]) -> Clustering | None:
    """TF-IDF, cosine distance and average linkage. `None` with fewer than two texts that have words."""
    from bm25s.stopwords import STOPWORDS_EN_PLUS
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.spatial.distance import pdist

    idle = {*STOPWORDS_EN_PLUS, *keyword.kwlist, "self"}
    bags = [
        (label, Counter(w for w in words(text) if w not in idle and w.isalpha() and w[1:])) for label, text in texts
    ]
    labels, counts = [label for label, bag in bags if bag], [bag for _, bag in bags if bag]
    if len(labels) < 2:
        return None
    terms = sorted(set[str]().union(*counts))
    table = np.array([[bag[term] for term in terms] for bag in counts], dtype=float)
    weights = np.log1p(table) * (1 + np.log((1 + len(counts)) / (1 + (table > 0).sum(axis=0))))
    weights /= np.linalg.norm(weights, axis=1, keepdims=True)
    tree = linkage(pdist(weights, "cosine").round(9).clip(0), "average")
    cut = _CUT * float(tree[:, 2].max())
    numbers = fcluster(tree, cut, "distance")
    clusters = []
    for number in dict.fromkeys(numbers):
        centre = weights[numbers == number].mean(axis=0)
        heaviest = [terms[place] for place in np.argsort(-centre, kind="stable")[:6] if centre[place]]
        clusters.append(Cluster(members=[labels[i] for i in np.flatnonzero(numbers == number)], terms=heaviest))
    return Clustering(labels=labels, linkage=tree.tolist(), cut=cut, clusters=clusters)


def dendrogram(found: Clustering) -> str:
    """As SVG."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from scipy.cluster import hierarchy

    svg = io.StringIO()
    with rc_context({"svg.hashsalt": "trustgym", "text.parse_math": False}), warnings.catch_warnings(action="ignore"):
        figure = Figure(figsize=(8, 1 + 0.28 * len(found.labels)), layout="constrained")
        axes = figure.subplots()
        looks = {"orientation": "right", "leaf_font_size": 9, "above_threshold_color": "#566170"}
        hierarchy.dendrogram(np.array(found.linkage), labels=found.labels, color_threshold=found.cut, ax=axes, **looks)
        axes.axvline(found.cut, color="#98a1ad", linestyle=":")
        axes.set(xlabel="cosine distance", xlim=(-0.01, 1.02))
        axes.spines[["top", "right", "left"]].set_visible(False)
        figure.savefig(svg, format="svg", metadata={"Date": None})
    return svg.getvalue()
