"""The paper's model, trained by the fastText library: CORPUS MODEL.bin THREADS."""

import sys

import fasttext

corpus, output, threads = sys.argv[1:]
model = fasttext.train_unsupervised(
    corpus, model="cbow", dim=300, minn=5, maxn=5, epoch=10, thread=int(threads), verbose=0
)
model.save_model(output)
