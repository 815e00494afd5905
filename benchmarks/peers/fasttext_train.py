"""Train with the fastText library: CORPUS MODEL THREADS SETTINGS, the last as JSON."""

import json
import sys
from types import SimpleNamespace

import fasttext

corpus, output, threads = sys.argv[1:4]
settings = SimpleNamespace(**json.loads(sys.argv[4]))
model = fasttext.train_unsupervised(
    corpus,
    model=settings.model,
    dim=settings.dim,
    epoch=settings.epochs,
    ws=settings.window,
    neg=settings.negatives,
    minCount=settings.min_count,
    minn=settings.minn,
    maxn=settings.maxn,
    bucket=settings.buckets,
    lr=settings.lr,
    t=settings.sample,
    thread=int(threads),
    verbose=0,
)
model.save_model(output)
