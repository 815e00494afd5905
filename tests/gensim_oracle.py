"""What gensim makes of our files. This runs in gensim's own interpreter: see the fixture."""

import pickle
import sys

from gensim.models import KeyedVectors
from gensim.models.fasttext import load_facebook_vectors


def vectors(path):
    model = KeyedVectors.load_word2vec_format(path)
    return dict(zip(model.index_to_key, model.vectors, strict=True))


def facebook_vectors(path, words):
    return load_facebook_vectors(str(path))[words]


def write_binary(path, words, matrix):
    model = KeyedVectors(matrix.shape[1])
    model.add_vectors(words, matrix)
    model.save_word2vec_format(path, binary=True)


def most_similar(path, positive, negative=None, topn=10):
    return KeyedVectors.load_word2vec_format(path).most_similar(positive, negative, topn=topn)


def mean_distance(path, prefix):
    model = KeyedVectors.load_word2vec_format(path)
    keys = [key for key in model.index_to_key if key.startswith(prefix)]
    return sum(model.distance(a, b) for a in keys for b in keys if a != b) / (
        len(keys) * (len(keys) - 1)
    )


while sys.stdin.buffer.peek():
    name, arguments, options = pickle.load(sys.stdin.buffer)
    pickle.dump(globals()[name](*arguments, **options), sys.stdout.buffer)
    sys.stdout.buffer.flush()
