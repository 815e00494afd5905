"""What the demo shows of its run: a few translations, and scores."""

import shlex
from dataclasses import dataclass

from mwealign.evaluate.development import default_test
from mwealign.evaluate.outcomes import Task
from mwealign.evaluate.precision import Evaluation, evaluate
from mwealign.evaluate.text import evaluation_text
from mwealign.pipeline.run import RunReport
from mwealign.results import Result
from mwealign.translate.answers import Answer
from mwealign.translate.space import Space

_QUERIES = ("Holy Spirit", "eternal life", "chief priests", "right hand", "third day", "king")
_DEMO_LIMITS = """\
A Bible has under a million words, a hundredth of the text that the method was made for. That is
enough to show every stage at work and to translate its frequent expressions. It cannot settle
merging against averaging: few test expressions occur in it, and the figures move by several
points from run to run. And the two texts translate each other, which your corpora need not."""


@dataclass(frozen=True)
class DemoReport(Result):
    space: str | None  # None if it was not kept
    answers: list[Answer]
    evaluation: Evaluation

    def __str__(self) -> str:
        width = max(len(answer.query) for answer in self.answers)
        translations = [
            f"{answer.query:{width}}  →  {', '.join(found.text for found in answer.translations)}"
            + " (composed from its words)" * answer.composed
            for answer in self.answers
        ]
        parts = [
            "English to Spanish, learned from two Bibles with no sentence alignment:",
            "\n".join(translations),
            "The bundled wordnets' MWEs, merged into one token against averaged from their words:",
            evaluation_text(self.evaluation, ("merged", "averaged"), brief=True),
            _DEMO_LIMITS,
        ]
        if self.space:
            parts.append(
                f'Try: mwealign translate {shlex.quote(self.space)} --from en --to es "evil spirit"'
            )
        return "\n\n".join(parts)


def demo_report(run: RunReport, is_kept: bool) -> DemoReport:
    space = Space(run.space)
    answers = space.translate_many(_QUERIES, source="en", target="es", k=3)
    test = default_test(*(space.side(language).vocabulary.speller for language in ("en", "es")))
    evaluation, _ = evaluate(space, Task("en", "es", test), Space(str(run.baseline)))
    return DemoReport(run.space if is_kept else None, answers, evaluation)
