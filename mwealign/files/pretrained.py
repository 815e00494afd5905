"""Loading a pretrained transformer. This needs the extra `neural`."""

from pathlib import Path
from typing import Any

from mwealign.errors import FileError


def load_pretrained(name: str | Path) -> tuple[Any, Any]:
    """The tokeniser and the model of a folder or a name on the Hugging Face hub."""
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        return (
            transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False),
            transformers.AutoModel.from_pretrained(
                name, dtype=torch.float32, trust_remote_code=False
            ),
        )
    except (OSError, ValueError) as error:
        cause = f"cannot load this transformer: {str(error).splitlines()[0]}"
        raise FileError(name, cause) from error
