"""Train with gensim, on its fastest path: CORPUS MODEL THREADS SETTINGS, the last as JSON."""

import json
import sys
from types import SimpleNamespace

from gensim.models import Word2Vec
from gensim.models.fasttext import FastText, save_facebook_model

corpus, output, threads = sys.argv[1:4]
settings = SimpleNamespace(**json.loads(sys.argv[4]))
shared = {
    "corpus_file": corpus,
    "sg": settings.model == "skipgram",
    "vector_size": settings.dim,
    "epochs": settings.epochs,
    "window": settings.window,
    "negative": settings.negatives,
    "ns_exponent": settings.negative_power,
    "min_count": settings.min_count,
    "alpha": settings.lr,
    "sample": settings.sample,
    "workers": int(threads),
}
if settings.maxn:
    model = FastText(min_n=settings.minn, max_n=settings.maxn, bucket=settings.buckets, **shared)
    save_facebook_model(model, output)
else:
    Word2Vec(**shared).wv.save_word2vec_format(output, binary=True)
