"""The identifier on PARSEME's test sets, beside contiguous lookup and its seen MWEs alone."""

import statistics
from pathlib import Path

from gold import write_cupt
from measuring import MWEALIGN, measure, parser_for, print_table

from mwealign import api
from mwealign.corpus.cupt import Mention, read_annotated

parser = parser_for(__doc__)
parser.add_argument("folders", nargs="+", type=Path, help="with test and train or dev CUPT files")
parser.add_argument("--encoder", help="train a tagger for each folder from this transformer")
parser.add_argument("--tagger", type=Path, help="or take this identifier's for all")
parser.add_argument("--device", help="where the tagger runs")
arguments = parser.parse_args()
tagger = {"encoder": arguments.encoder, "tagger": arguments.tagger}
is_neural = any(tagger.values())
running = {"threads": arguments.threads, "device": arguments.device}


def contiguous_lookup(training, test, output):
    """Every unbroken run of lemmas that was an MWE in training."""
    known = {
        tuple(sentence.lemmas[place].lower() for place in mention.places)
        for sentence, mentions in read_annotated(training, "utf-8")
        for mention in mentions
    }

    def found(sentence):
        lemmas = tuple(map(str.lower, sentence.lemmas))
        spans = (range(a, b) for a in range(len(lemmas)) for b in range(a + 1, len(lemmas) + 1))
        return [Mention(tuple(s), "VID") for s in spans if lemmas[s.start : s.stop] in known]

    write_cupt(output, ((s, found(s)) for s, _ in read_annotated([test], "utf-8")))


rows, tests = [], []
for folder in arguments.folders:
    training = [*folder.glob("train.cupt*"), *folder.glob("dev.cupt*")]
    (test,), work = folder.glob("test.cupt*"), arguments.work / folder.name
    contiguous_lookup(training, test, work / "contiguous.cupt")
    api.identify_train(training, output=work / "model", **tagger, **running)
    uses = ["seen", "tagger", "both"] if is_neural else ["seen", "both"]
    for use in uses:
        api.identify_tag(work / "model", test, output=work / f"{use}.cupt", use=use, **running)
    scores = [
        api.identify_score(test, work / f"{name}.cupt", train=training)
        for name in ("contiguous", *uses)
    ]
    unseen = [each.seen["unseen"].mwe.f1 for each in scores[2:]]
    rows.append([folder.name, *(each.mwe.f1 for each in scores), *unseen])
    tests.append((work / "model", test))
rows.append(["mean", *map(statistics.mean, list(zip(*rows, strict=True))[1:])])
heading = ["", "contiguous", *uses, *(f"{use}, unseen MWEs" for use in uses[1:])]
print_table(heading, [[name, *(f"{score:.1f}" for score in scores)] for name, *scores in rows])

speeds = []
for model, test in [] if is_neural else tests:
    tokens = sum(len(sentence) for sentence, _ in read_annotated([test], "utf-8"))
    copies = 1_000_000 // tokens
    command = [*MWEALIGN, "identify", "tag", "--threads=1", model, *[test] * copies]
    command += ["-o", arguments.work / "out.cupt", "--use"]
    times = (measure([*command, use], threads=1).seconds for use in uses)
    speeds.append([test.parent.name, *(f"{copies * tokens / each:,.0f}" for each in times)])
if speeds:
    print_table(["tokens a second", *uses], speeds)
