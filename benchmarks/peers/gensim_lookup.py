"""Load vectors with gensim, and look words up: TARGET.vec [SOURCE.vec WORD...].

Prints the mean seconds of a lookup after the first.
"""

import sys
import time

from gensim.models import KeyedVectors

models = [KeyedVectors.load_word2vec_format(path) for path in sys.argv[1:3]]
ends = []
for word in sys.argv[3:]:
    models[0].most_similar([models[1][word]], topn=10)
    ends.append(time.perf_counter())
if len(ends) > 1:
    print((ends[-1] - ends[0]) / (len(ends) - 1))
