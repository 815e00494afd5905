"""From documents in two languages to a glossary: extract, adapt, translate and write."""

import shlex
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import batched
from pathlib import Path
from typing import Any

from mwealign.dictionary.export import PAIR_OUTPUTS
from mwealign.dictionary.glossary import (
    LIST_MARK,
    Glossary,
    GlossaryRow,
    Judgement,
    write_glossary,
)
from mwealign.dictionary.reading import Pair
from mwealign.dictionary.review import refuse_reviewed
from mwealign.dictionary.verdict import Verdict
from mwealign.errors import FileError
from mwealign.files.formats import output_format
from mwealign.files.guards import check_output
from mwealign.parallel.executors import Executor
from mwealign.parallel.progress import log, progress
from mwealign.phrases.terms.extraction import extract_terms
from mwealign.phrases.terms.term import Term
from mwealign.pipeline.adapting import adapt_space, check_encoder
from mwealign.pipeline.documents import Documents, learn_space, size_warning
from mwealign.results import Result
from mwealign.settings.shared import StrPath
from mwealign.settings.stages import PhraseSettings
from mwealign.settings.tasks import DiscoverSettings, GlossarySettings, RankSettings
from mwealign.space.storage import refuse_foreign_folder
from mwealign.space.stored import StoredSpace
from mwealign.space.vocabulary import ABSENT
from mwealign.text.spelling import Speller
from mwealign.translate.answers import Answer, Translation
from mwealign.translate.space import Space

_TERMS_AT_ONCE, _SURE = 500, 0.8


@dataclass(frozen=True)
class GlossaryPlan:
    corpora: Mapping[str, Sequence[StrPath]]  # the terms' language first
    general: StoredSpace | None
    speller: Speller  # of the terms
    terms: list[str] | None  # if they are given
    verdicts: Mapping[Pair, bool]
    seeds: Sequence[Any]
    settings: GlossarySettings
    phrases: PhraseSettings
    encoding: str
    executor: Executor
    device: str | None


@dataclass(frozen=True)
class GlossaryReport(Result):
    output: str
    space: str | None  # None if it was not kept
    words: dict[str, int]  # in each language's documents
    terms: int
    sure: int  # terms whose first translation has a confidence of 0.8 or more
    approved: int  # terms whose first translation is the user's
    warning: str | None

    def __str__(self) -> str:
        own = f", and {self.approved:,} have your own" * bool(self.approved)
        lines = [f"{self.terms:,} terms; {self.sure:,} have a translation that is 80% sure{own}"]
        lines.append(f"glossary: {self.output}")
        if self.space:
            command = shlex.join(["mwealign", "serve", self.space, "--glossary", self.output])
            lines.append(f"review it: {command}")
        return "\n".join(lines + [f"warning: {self.warning}"] * bool(self.warning))


def check_outputs(
    output: StrPath,
    kept: StrPath | None,
    general: StoredSpace | None,
    inputs: Sequence[StrPath],
    source: str,
    target: str,
) -> None:
    """Fail now, not after the work."""
    check_output(output, inputs)
    output_format(output, PAIR_OUTPUTS)
    refuse_reviewed(output, source, target)
    if general:
        general.check_outside(output)
    if kept:
        check_output(kept, [*inputs, *([general.path] if general else [])], folder=True)
        refuse_foreign_folder(kept)
        if Path(output).resolve().is_relative_to(Path(kept).resolve()):
            raise FileError(output, f"this is inside the space {kept}; write elsewhere")


def make_glossary(plan: GlossaryPlan, output: StrPath, kept: StrPath | None) -> GlossaryReport:
    check_encoder(plan.phrases)
    source, target = plan.corpora
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        log.info("reading the documents")
        documents = {
            language: Documents.read(files, plan.encoding, scratch / f"{language}.txt")
            for language, files in plan.corpora.items()
        }
        space = _adapted(plan, documents, scratch, kept or scratch / "space")
        terms = _terms(plan, documents[source], space)
        log.info("translating %s terms", f"{len(terms):,}")
        answers = list(_answers(space, terms, source, target, plan.settings.k))
        verdicts = space.verdicts(space.direction(source, target))
        rows = [
            row
            for term, answer in zip(terms, answers, strict=True)
            for row in _rows(term, answer, tuple(verdicts.rejected(term.expression)))
        ]
    refuse_reviewed(output, source, target)  # a review may have begun meanwhile
    write_glossary(output, Glossary(source, target, rows))
    firsts = [answer[0] for answer in answers if answer]
    return GlossaryReport(
        *(str(output), str(kept) if kept else None),
        {language: each.words for language, each in documents.items()},
        len(terms),
        sum(not first.approved and (first.confidence or 0) >= _SURE for first in firsts),
        sum(first.approved for first in firsts),
        None if plan.general else size_warning(documents),
    )


def _adapted(
    plan: GlossaryPlan, documents: Mapping[str, Documents], scratch: Path, folder: StrPath
) -> Space:
    approved = [pair for pair, is_approved in plan.verdicts.items() if is_approved]
    general = plan.general or learn_space(
        documents, plan.seeds, approved, scratch / "run", plan.encoding, plan.executor
    )
    log.info("adapting the space")
    texts = {language: each.files for language, each in documents.items()}
    adapt_space(general, texts, folder, plan.phrases, "utf-8", plan.executor, plan.verdicts)
    return Space(folder, plan.device)


def _terms(plan: GlossaryPlan, documents: Documents, space: Space) -> list[Term]:
    """Unless their number is fixed, those with a verdict are kept if the documents hold them."""
    if plan.terms is not None:
        return [Term(text, 0, {}) for text in plan.terms[: plan.settings.top]]
    log.info("finding the terms")
    wanted = DiscoverSettings(plan.settings.words, plan.settings.top)
    terms, _ = extract_terms(documents.files, plan.speller, wanted, "utf-8", plan.executor)
    source, target = plan.corpora
    if plan.settings.top is None and (phrases := space.direction(source, target).phrases):
        table, judged = phrases.tables[0], [left for left, _ in plan.verdicts]
        listed = {ABSENT, *table.locate([term.expression for term in terms])[1].tolist()}
        entries = dict(zip(table.locate(judged)[1].tolist(), judged, strict=True))
        terms += [Term(text, 0, {}) for entry, text in entries.items() if entry not in listed]
    return terms


def _answers(space: Space, terms: list[Term], source: str, target: str, k: int) -> Iterator[Answer]:
    with progress("translating", len(terms)) as advance:
        for batch in batched(terms, _TERMS_AT_ONCE, strict=False):
            texts = [term.expression for term in batch]
            yield from space.answers(texts, source, target, RankSettings(k, examples=1))
            advance(len(batch))


def _rows(term: Term, answer: Answer, rejected: tuple[str, ...]) -> Iterator[GlossaryRow]:
    """One for each approved translation, or else for the best."""
    chosen = [found for found in answer.translations if found.approved] or answer.translations[:1]
    others = LIST_MARK.join(map(_with_confidence, answer.translations[len(chosen) :]))
    example = term.example or next(iter(answer.examples), None)
    for found in chosen or [Translation("", 0, "")]:
        cells = {
            "confidence": found.confidence and round(found.confidence, 2),
            "alternatives": others,
            "source_count": term.count or answer.count,
            "target_count": found.count,
            "source_context": example and example.text,
            "target_context": found.examples[0].text if found.examples else None,
            "source_variants": LIST_MARK.join(term.variants),
        }
        verdict = Verdict.ACCEPTED if found.approved else Verdict.OPEN
        yield GlossaryRow(term.expression, Judgement(found.text, verdict, rejected), cells)


def _with_confidence(found: Translation) -> str:
    return found.text + ("" if found.confidence is None else f" ({found.confidence:.0%})")
