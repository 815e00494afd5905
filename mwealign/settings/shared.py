"""The options that several commands take."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Annotated

from mwealign.settings.choices import Retrieval, Segmenter, Sources, Targets
from mwealign.settings.options import Option

type StrPath = str | PathLike[str]
type Paths = StrPath | Sequence[StrPath]
type Pairs = Iterable[Sequence[str]] | Mapping[str, str]

OUTPUT = "-o", "--output"
LEXICON_FORMATS = "A term list, termbase, wordnet, CUPT, JSON or mwetoolkit file."
IDENTIFIER_HELP = "Merge what this model finds; gold for a CUPT corpus's own MWEs."

LangOption = Annotated[str, Option("A code such as de, deu or pt-BR.", metavar="LANG")]
SourceOption = Annotated[
    str, Option("The language to translate from.", flags=("--from",), metavar="LANG")
]
TargetOption = Annotated[
    str, Option("The language to translate into.", flags=("--to",), metavar="LANG")
]
CorporaOption = Annotated[
    Paths,
    Option("Files, folders or archives; - for standard input.", metavar="CORPUS", repeated=True),
]
ExpressionsOption = Annotated[
    Iterable[str],
    Option("Words or MWEs, in any form.", metavar="EXPRESSION", repeated=True, lines=True),
]
LexiconOption = Annotated[
    Paths | None, Option(LEXICON_FORMATS, None, "bundled", metavar="SOURCE", repeated=True)
]
IdentifierOption = Annotated[
    StrPath | None,
    Option(IDENTIFIER_HELP, None, metavar="MODEL"),
]
SeedsOption = Annotated[
    Paths | Pairs | Sequence[Pairs] | None,
    Option(
        "Word pairs, from the first language to each other one; for two languages, several add up.",
        None,
        "bundled",
        metavar="SEED",
        repeated=True,
    ),
]
ApprovedOption = Annotated[
    Paths | Pairs | Sequence[Pairs] | None,
    Option(
        "Your own pairs, from the first language to the second: a dictionary, or a glossary "
        "after review.",
        None,
        metavar="FILE",
        repeated=True,
    ),
]
LabelsOption = Annotated[
    Paths | None,
    Option("A lexicon with categories or parts of speech.", None, metavar="SOURCE", repeated=True),
]
SegmenterOption = Annotated[
    Segmenter | None, Option("What finds the words of ja or zh.", None, "ipadic, jieba")
]
ShownOption = Annotated[
    Iterable[str] | None,
    Option(
        "Name these in the picture.",
        None,
        flags=("-e", "--expression"),
        metavar="TEXT",
        repeated=True,
    ),
]
ViewsOption = Annotated[bool, Option("Use further views of the corpus.")]
SeedOption = Annotated[int, Option("Random seed.", 0, least=0, most=2**31 - 1)]
CountOption = Annotated[int, Option("How many to give for each.", 10, least=1, flags=("-k",))]
AmongOption = Annotated[Sources, Option("Which entries may be shown.", Sources.ALL)]
TargetsOption = Annotated[Targets, Option("With words, MWEs are not offered.", Targets.ALL)]
RetrievalOption = Annotated[
    Retrieval, Option("What ranks: best is the reranker, or CSLS without one.", Retrieval.BEST)
]
PhrasesOption = Annotated[bool, Option("Use the space's phrases, if it has any.", True)]
CheckLanguageOption = Annotated[
    bool, Option("Refuse input that is plainly in another language.", True)
]
EncodingOption = Annotated[
    str, Option("The encoding of the text files read.", "utf-8", metavar="NAME")
]
TextFieldOption = Annotated[
    str, Option("The field or column with the text, in JSON or a table.", "text", metavar="NAME")
]
ThreadsOption = Annotated[
    int | None, Option("How many cores to use.", None, "all", least=1, metavar="N")
]
SchedulerOption = Annotated[
    str | None, Option("Spread the work over this Dask cluster.", None, metavar="ADDRESS")
]
DeviceOption = Annotated[
    str | None, Option("cuda for a GPU, through torch.", None, "cpu", metavar="NAME")
]
