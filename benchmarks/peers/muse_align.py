"""Align and evaluate with a MUSE checkout: CHECKOUT SOURCE.vec TARGET.vec SEED TEST REFINEMENTS.

MUSE's own supervised.py evaluates several ways after every iteration. This calls only the steps
that `mwealign align` and `eval` also take, and prints the precision as JSON.
"""

import json
import sys
from types import SimpleNamespace

checkout, source, target, seed, test, refinements = sys.argv[1:]
sys.path.insert(0, checkout)

from src.evaluation.word_translation import get_word_translation_accuracy  # noqa: E402
from src.models import build_model  # noqa: E402
from src.trainer import Trainer  # noqa: E402

options = SimpleNamespace(
    src_lang="source",
    tgt_lang="target",
    src_emb=source,
    tgt_emb=target,
    emb_dim=300,
    max_vocab=-1,
    normalize_embeddings="renorm",
    cuda=False,
    dico_method="csls_knn_10",
    dico_build="S2T&T2S",
    dico_max_rank=10_000,
    dico_threshold=0,
    dico_min_size=0,
    dico_max_size=0,
)
sources, targets, mapping, _ = build_model(options, False)
trainer = Trainer(sources, targets, mapping, None, options)
trainer.load_training_dico(seed)
trainer.procrustes()
for _ in range(int(refinements)):
    trainer.build_dictionary()
    trainer.procrustes()
results = get_word_translation_accuracy(
    *("source", options.src_dico.word2id, mapping(sources.weight).data),
    *("target", options.tgt_dico.word2id, targets.weight.data),
    method="csls_knn_10",
    dico_eval=test,
)
print(json.dumps({name.rpartition("_")[2]: float(value) for name, value in results}))
