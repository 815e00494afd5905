"""Skipping the tests whose extra or program is absent."""

import os
from importlib.util import find_spec

import pytest


def skip(reason):
    """CI installs everything, so there a skip would hide a broken installation."""
    (pytest.fail if os.environ.get("MWEALIGN_NO_SKIPS") else pytest.skip)(reason)


def segmenter_of(language):
    module = {"ja": "fugashi", "zh": "opencc"}.get(language)
    if module and not find_spec(module):
        skip(f"the extra [{language}] is not installed: {module} has no wheel for Python 3.15 yet")
