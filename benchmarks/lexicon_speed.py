"""`lexicon` for every bundled language, and `dictionary` from English to each and back."""

from measuring import MWEALIGN, measure, parser_for, print_table, processor

from mwealign.lexicon.wordnet import bundled_languages
from mwealign.text.languages import SEGMENTERS, WRITTEN_WITHOUT_SPACES

arguments = parser_for(__doc__).parse_args()
others = [language for language in bundled_languages() if language != "en"]
with_mwes = [code for code in others if code in SEGMENTERS or code not in WRITTEN_WITHOUT_SPACES]
pairs = [("en", code) for code in others] + [(code, "en") for code in with_mwes]
pairs += [("ja", "zh"), ("zh", "ja"), ("fi", "ru"), ("ja", "fi")]
commands = {
    "lexicon": {code: ["lexicon", "--lang", code] for code in ("en", *others)},
    **{
        f"dictionary --kind {kind}": {
            f"{source}-{target}": ["dictionary", "--from", source, "--to", target, "--kind", kind]
            for source, target in pairs
        }
        for kind in ("mwe", "words")
    },
}
rows = []
for name, cases in commands.items():
    output = ["-o", arguments.work / "output.tsv"]
    seconds = sorted(
        (measure([*MWEALIGN, *command, *output], threads=arguments.threads).seconds, case)
        for case, command in cases.items()
    )
    (middle, _), (longest, slowest) = seconds[len(seconds) // 2], seconds[-1]
    rows.append([f"`{name}`", len(cases), f"{middle:.2f}", f"{longest:.2f} ({slowest})"])
print(processor(), end="\n\n")
print_table(["", "cases", "median seconds", "slowest"], rows)
