"""Options that several commands share. None means: the preset's value, or else the default."""

import os
from collections.abc import Iterator
from typing import Annotated, Any

from typer import Argument, Option

from mwealign import settings
from mwealign.runtime.errors import UsageError
from mwealign.settings import AlignSettings, Settings, TokenizeSettings, TrainSettings


def setting(owner: type[Settings], name: str, text: str) -> Any:
    return Option(help=f"{text}  [default: {getattr(owner, name)}]")


LEXICONS = "A term list, wordnet, CUPT, JSON Lines or mwetoolkit file.  [default: bundled]"

Lang = Annotated[str, Option("--lang", metavar="LANG", help="An ISO 639-1 or 639-3 code.")]
Corpora = Annotated[
    list[str], Argument(metavar="CORPUS...", help="Files or folders; - for standard input.")
]
Expressions = Annotated[
    list[str], Argument(metavar="EXPRESSION...", help="With -, one per line of standard input.")
]
SpacePath = Annotated[
    str, Argument(metavar="SPACE", help="A folder written by align, or DIR/space of a run.")
]
Source = Annotated[str, Option("--from", metavar="LANG", help="The language to translate from.")]
Target = Annotated[str, Option("--to", metavar="LANG", help="The language to translate into.")]
Seeds = Annotated[
    list[str] | None,
    Option(
        metavar="SEED",
        help="Word pairs, from the first language to each other one.  [default: bundled]",
    ),
]
Preset = Annotated[
    settings.Preset | None,
    Option(help="The recipe of Otani et al. (2020), or of Estève et al. (2024)."),
]
CheckLanguage = Annotated[bool, Option(help="Refuse text that is plainly in another language.")]
Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Encoding = Annotated[str, Option(metavar="NAME", help="The encoding of the text files read.")]
Threads = Annotated[int | None, Option(min=1, metavar="N", help="[default: all cores]")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Spread the work over this Dask cluster.")
]
Device = Annotated[str, Option(metavar="NAME", help="cuda for a GPU, through torch.")]
Candidates = Annotated[settings.Candidates, Option(help="With words, MWEs are not offered.")]
Retrieval = Annotated[settings.Retrieval, Option(help="best is the reranker, or CSLS without one.")]

Form = Annotated[
    settings.Form | None,
    setting(TokenizeSettings, "form", "How a merged MWE is spelled."),
]
Gapped = Annotated[
    bool | None, setting(TokenizeSettings, "gapped", "Match verbal entries across gaps.")
]
Segmenter = Annotated[
    settings.Segmenter | None,
    Option(help="What finds the words of ja or zh.  [default: ipadic, jieba]"),
]
Pretokenized = Annotated[
    bool, Option("--pretokenized", help="Whitespace already separates the tokens.")
]

Model = Annotated[
    settings.Model | None, setting(TrainSettings, "model", "What the model predicts from what.")
]
Engine = Annotated[settings.Engine | None, setting(TrainSettings, "engine", "What trains it.")]
Dim = Annotated[int | None, setting(TrainSettings, "dim", "Dimensions.")]
Epochs = Annotated[int | None, setting(TrainSettings, "epochs", "Passes over the corpus.")]
Window = Annotated[int | None, setting(TrainSettings, "window", "Largest context radius.")]
Negatives = Annotated[int | None, setting(TrainSettings, "negatives", "Negatives per step.")]
NegativePower = Annotated[
    float | None,
    setting(TrainSettings, "negative_power", "Draw negatives by this power of their counts."),
]
MinCount = Annotated[int | None, setting(TrainSettings, "min_count", "Drop rarer words.")]
Minn = Annotated[int | None, setting(TrainSettings, "minn", "Shortest character n-gram.")]
Maxn = Annotated[int | None, setting(TrainSettings, "maxn", "Longest n-gram; 0 for none.")]
Lr = Annotated[float | None, setting(TrainSettings, "lr", "Initial learning rate.")]
Sample = Annotated[float | None, setting(TrainSettings, "sample", "Subsampling threshold.")]
Buckets = Annotated[int | None, Option(help="N-gram buckets.  [default: by vocabulary size]")]
Seed = Annotated[int | None, setting(TrainSettings, "seed", "Random seed.")]

Method = Annotated[
    settings.Method | None, setting(AlignSettings, "method", "How the languages are mapped.")
]
Refinements = Annotated[
    int | None,
    Option(help="Refits on mutual neighbours.  [default: cca, while they grow; procrustes, 1]"),
]
Views = Annotated[bool | None, Option(help="Use further views of the corpus.", show_default=False)]
Compose = Annotated[
    bool | None, Option(help="Draw rare MWEs and compounds to their parts.", show_default=False)
]
Rerank = Annotated[
    bool | None, Option(help="Fit a reranker, which gives confidences.", show_default=False)
]


def assignments(arguments: list[str] | None, placeholder: str) -> dict[str, list[str]]:
    """`en=a en=b de=c` as `{"en": ["a", "b"], "de": ["c"]}`."""
    grouped: dict[str, list[str]] = {}
    for argument in arguments or []:
        language, _, path = argument.partition("=")
        if not language or not path:
            raise UsageError(
                f"expected LANG={placeholder}, as in en={argument or 'FILE'}, not {argument!r}"
            )
        # Not every shell expands a tilde after `=`.
        grouped.setdefault(language, []).append(os.path.expanduser(path))  # noqa: PTH111
    return grouped


def one_model_each(models: list[str] | None) -> dict[str, str]:
    grouped = assignments(models, "MODEL")
    if len(grouped) < len(models or []):
        raise UsageError("give one model for each language")
    return {language: paths[0] for language, paths in grouped.items()}


def with_standard_input(expressions: list[str]) -> Iterator[str]:
    from mwealign.runtime.reading import numbered_lines, utf8_chunks

    for expression in expressions:
        if expression == "-":
            yield from (
                line.strip() for _, line in numbered_lines("-", utf8_chunks("-")) if line.strip()
            )
        else:
            yield expression
