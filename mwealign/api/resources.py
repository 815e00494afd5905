"""Lexicons and dictionaries: reading, building, discovering and fetching them."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from mwealign.api.arguments import by_language, speller_for
from mwealign.runtime.errors import MwealignError, UsageError
from mwealign.runtime.guards import check_output
from mwealign.runtime.reading import Paths, StrPath, as_list, as_texts
from mwealign.settings import DiscoverSettings, Form, Kind, choice
from mwealign.text.languages import language_code

if TYPE_CHECKING:
    from mwealign.discover.discovery import DiscoverReport
    from mwealign.lexicon.benchmark import DictionaryReport
    from mwealign.lexicon.downloads import Download
    from mwealign.lexicon.export import LexiconReport


def lexicon(
    sources: Paths | None = None,
    *,
    lang: str,
    output: StrPath | None = None,
    segmenter: str | None = None,
    encoding: str = "utf-8",
) -> LexiconReport:
    """The MWEs of all the sources, by default the bundled wordnet, as one lexicon."""
    from mwealign.lexicon.export import LexiconReport, write_lexicon
    from mwealign.lexicon.sources import load_lexicon
    from mwealign.text.spelling import Speller

    if output is not None:
        check_output(output, as_list(sources))
    speller = Speller(language_code(lang), segmenter)
    entries = [entry for _, entry in sorted(load_lexicon(speller, sources, encoding).items())]
    if output is not None:
        write_lexicon(output, entries, speller)
    return LexiconReport.of(speller.language, entries)


def dictionary(
    *,
    source: str,
    target: str,
    output: StrPath | None = None,
    kind: str = Kind.MWE,
    wordnet: Paths | None = None,
    disjoint: bool = False,
    vectors: Mapping[str, StrPath] | None = None,
    split: Sequence[float] | None = None,
    seed: int = 0,
    segmenter: str | None = None,
    encoding: str = "utf-8",
) -> DictionaryReport:
    """Pair the words of two languages that share a synset.

    `vectors` are models by language, which must cover a pair; `split` is three shares.
    """
    from mwealign.lexicon import benchmark, pairing

    kind, models = choice(Kind, kind), by_language(vectors or {})
    languages = source, target = language_code(source), language_code(target)
    if source == target:
        raise UsageError(f"the source and the target are both {source}")
    if strays := models.keys() - set(languages):
        raise UsageError(f"there are vectors for {min(strays)}, which is neither language")
    shares = benchmark.split_shares(split)
    files = None if output is None else benchmark.DictionaryFiles(output, list(shares))
    wordnets = [pairing.without_language(given)[1] for given in as_list(wordnet)]
    outdated = files.check([*wordnets, *models.values()]) if files else []

    left, right = (speller_for(language, segmenter, languages) for language in languages)
    lefts, rights = pairing.gather_senses(as_list(wordnet), languages, encoding)
    links = pairing.link_senses(lefts, rights, left, right, kind, disjoint)
    if not links:
        raise MwealignError(f"the wordnets of {source} and {target} share no synset of kind {kind}")
    for language, model in models.items():
        from mwealign.space.importing import covered_links

        links = covered_links(links, language, language == source, model, encoding)
    if shares:
        benchmark.assign_splits(links, shares, seed)
    if files:
        files.write(links, outdated)
    written = list(map(str, files.paths())) if files else []
    return benchmark.DictionaryReport.of(source, target, links, written)


def discover(
    corpora: Paths,
    *,
    lang: str,
    output: StrPath | None = None,
    known: Paths | None = None,
    pattern: Sequence[str] | None = None,
    pretokenized: bool | None = None,
    lemmas: bool | None = None,
    segmenter: str | None = None,
    check_language: bool = True,
    encoding: str = "utf-8",
    threads: int | None = None,
    **settings: float | str | None,
) -> DiscoverReport:
    """Rank a corpus's MWE candidates. `settings` are the fields of `DiscoverSettings`."""
    from mwealign.discover.discovery import Search, discover_mwes, write_candidates
    from mwealign.identify.tokenizer import Tokenizer
    from mwealign.text.corpus import corpus_files, is_annotated
    from mwealign.text.language_check import check_corpus_language

    resolved, files = DiscoverSettings.resolve(None, **settings), corpus_files(corpora)
    if output is not None:
        check_output(output, [*files, *as_list(known)])
    if check_language:
        check_corpus_language(files, language_code(lang), encoding)
    tokenizer = Tokenizer(
        lang,
        known,
        form=Form.CITATION,
        pretokenized=pretokenized or is_annotated(files),
        lemmas=lemmas,
        mwe=bool(known),
        segmenter=segmenter,
        encoding=encoding,
    )
    patterns = as_texts(pattern or ())
    search = Search(
        tokenizer.without_merging(),
        resolved,
        patterns,
        tokenizer if known else None,
        encoding,
        threads,
    )
    report = discover_mwes(files, search)
    if output is not None:
        write_candidates(output, report.candidates, tokenizer.speller)
    return report


def download(
    resources: Sequence[str], *, output: StrPath | None = None, mirror: str | None = None
) -> list[Download]:
    """Fetch `muse:en-de`, `paper` or `wn:ID`, unless it is in `output` or the cache already."""
    from mwealign.lexicon.downloads import download_all

    return download_all(as_texts(resources), output, mirror)
