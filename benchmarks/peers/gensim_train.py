"""The paper's model, trained by gensim on its fastest path: CORPUS MODEL.bin THREADS."""

import sys

from gensim.models.fasttext import FastText, save_facebook_model

corpus, output, threads = sys.argv[1:]
model = FastText(
    corpus_file=corpus,
    vector_size=300,
    min_n=5,
    max_n=5,
    epochs=10,
    alpha=0.05,
    sample=1e-4,
    ns_exponent=0.5,
    workers=int(threads),
)
save_facebook_model(model, output)
