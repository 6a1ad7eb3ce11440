"""The shipped SVM and IVECTOR, from config to table."""

import csv
from pathlib import Path


def test_both_learn_a_small_corpus_from_one_ubm(sidlab):
    corpus = ["corpus.speakers=6", "corpus.utterances=10", "noise.snr=[]"]
    outcome = sidlab("run", *corpus, "systems=[SVM,IVECTOR]", "system.SVM.ubm.mixtures=16", "output=out")
    assert outcome.computed["ubm"] == 1
    rows = csv.DictReader(Path("out/accuracy.csv").read_text().splitlines())
    accuracies = {row["system"]: float(row["accuracy"]) for row in rows}
    assert accuracies.keys() == {"SVM", "IVECTOR"}
    assert min(accuracies.values()) > 50, accuracies  # chance is 17
