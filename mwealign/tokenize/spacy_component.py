"""A spaCy pipeline component, which spaCy finds by its entry point."""

from typing import Any

from spacy.language import Language

SPANS_KEY = "mwe"


class MweComponent:
    """Sets `doc.spans["mwe"]` to the MWEs that a `Tokenizer` finds. A span's `id_` is its token."""

    def __init__(self, language: str, options: dict[str, Any]) -> None:
        # spaCy loads this module for every pipeline, also one that does not use it.
        from mwealign.tokenize.tokenizer import Tokenizer

        self._tokenizer = Tokenizer(**{"lang": language} | options)

    def __call__(self, doc: Any) -> Any:
        doc.spans[SPANS_KEY] = [
            doc.char_span(span.start, span.end, "MWE", alignment_mode="expand", span_id=span.token)
            for span in self._tokenizer.find(doc.text)
        ]
        return doc


@Language.factory("mwealign", default_config={"options": {}}, assigns=["doc.spans"])
def make_component(nlp: Language, name: str, options: dict[str, Any]) -> MweComponent:
    """`options` are the keywords of `Tokenizer`; the language is the pipeline's."""
    return MweComponent(str(nlp.lang), options)
