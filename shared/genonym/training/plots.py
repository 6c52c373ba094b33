"""The figures of the two papers, drawn from Genonym's own results."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from genonym.disambiguation.gene_models import ModelQuality
from genonym.evaluation import calibration_bins, calibration_error
from genonym.files import replacing
from genonym.training.experiment import COMBINED, THRESHOLDS, Outcome
from genonym.training.gene_validation import TableRow

_SIZE_GROUPS = ((1, 2), (3, 5), (6, 10), (11, 20), (21, 100))
_SCORE, _PRECISION, _RECALL, _REAL = "Confidence score", "Precision", "Recall", "Estimated real synonyms"
_PANELS = {"a": (_SCORE, _RECALL), "b": (_SCORE, _PRECISION), "c": (_RECALL, _PRECISION), "d": (_SCORE, _REAL)}


def draw_figure_6(outcome: Outcome, path: Path) -> None:
    figure = Figure(figsize=(10, 8), layout="constrained")
    panels = dict(zip(_PANELS, figure.subplots(2, 2).flat, strict=True))
    for system, scores in outcome.scores.items():
        lowest, highest = min(scores.values(), default=0.0), max(scores.values(), default=0.0)
        # A system that gives one score to all its pairs is a single point.
        thresholds = [highest] if lowest == highest else [step for step in THRESHOLDS if step <= highest]
        points = [outcome.at(system, threshold) for threshold in thresholds]
        series = {_SCORE: thresholds, **dict(zip((_PRECISION, _RECALL, _REAL), zip(*points, strict=True), strict=True))}
        for letter, (across, up) in _PANELS.items():
            panels[letter].plot(
                series[across], series[up], marker="o", markersize=8 if len(points) == 1 else 3, label=system
            )
    for letter, (across, up) in _PANELS.items():
        panels[letter].set(title=f"({letter})", xlabel=across, ylabel=up, xlim=(-0.02, 1.02))
        panels[letter].set_ylim(0, None if up == _REAL else 1.02)
        panels[letter].grid(alpha=0.3)
    panels["a"].legend()
    _save(figure, path)


def draw_calibration(judged: Sequence[tuple[float, bool]], path: Path) -> None:
    figure = Figure(figsize=(5, 5), layout="constrained")
    axes, bins = figure.subplots(), calibration_bins(judged)
    axes.plot((0, 1), (0, 1), color="grey", linestyle=":")
    axes.plot([found.score for found in bins], [found.share_right for found in bins], marker="o")
    for found in bins:
        axes.annotate(f"{found.size:,}", (found.score, found.share_right), (4, -12), textcoords="offset points", size=8)
    title = f"{COMBINED}: expected calibration error {calibration_error(judged):.3f}"
    axes.set(title=title, xlabel="Mean score, with the number of pairs", ylabel="Share that is right")
    _save(figure, path)


def _save(figure: Figure, path: Path) -> None:
    with replacing(path) as scratch:
        figure.savefig(scratch, dpi=90)


def draw_gene_models(qualities: Sequence[ModelQuality], validated: Sequence[TableRow], path: Path) -> None:
    """Podowski et al.'s Figures 2, 3, 4 and 7."""
    figure = Figure(figsize=(10, 8), layout="constrained")
    sizes, scatter, shares, agreement = figure.subplots(2, 2).flat
    counts, measures = np.array([(quality.positives, quality.f_measure) for quality in qualities]).reshape(-1, 2).T
    sizes.hist(counts, bins=50, log=True)
    sizes.set(title="Figure 2", xlabel="Training texts", ylabel="Genes")
    scatter.scatter(counts, measures, s=4, alpha=0.2)
    scatter.set(title="Figure 3", xlabel="Training texts", ylabel="Leave-one-out F-measure", xscale="log")
    groups = [measures[(low <= counts) & (counts <= high)] for low, high in _SIZE_GROUPS]
    shares.bar(
        [f"{low}–{high}" for low, high in _SIZE_GROUPS], [(group > 0.7).sum() / max(len(group), 1) for group in groups]
    )
    shares.set(title="Figure 4", xlabel="Training texts", ylabel="Share of models with F above 0.7", ylim=(0, 1))
    agreement.plot((0, 1), (0, 1), color="grey", linestyle=":")
    agreement.scatter(
        [row.f_measure for row in validated], [row.leave_one_out_f_measure for row in validated], alpha=0.5
    )
    agreement.set(title="Figure 7", xlabel="Validated F-measure", ylabel="Leave-one-out F-measure")
    _save(figure, path)
