"""Turns TOML as families type it into the TOML that they meant."""

import json
import re

_DOUBLE, _SINGLE = '"“”„', "'‘’‚"
_SPACE = r"[^\S\n]"
_BARE = rf"[^\s{_DOUBLE}{_SINGLE}«»=.,#\[\]{{}}]"
_VALUE_ENDS = rf"(?={_SPACE}*+(?:[,=#\]}}]|$|\.{_SPACE}*+[\w\-{_DOUBLE}{_SINGLE}]))"
_SPEECH = rf"(?<=[\s({_DOUBLE}])(?<!= )[{_DOUBLE}][^{_DOUBLE}\n]++[{_DOUBLE}]"  # quoted inside a quoted text

# At each place the first that fits is taken, so that nothing inside a sound text or a comment is touched.
_TOKEN = re.compile(
    rf"""
      (?P<sound>
          \#.*
        | "{{3}} (?:[^\\]|\\[\s\S])*? (?:"{{3,5}}|\\?\Z)
        | '{{3}} [\s\S]*? (?:'{{3,5}}|\Z)
        | (?: "(?:[^"\\\n]|\\.)*+" | '[^'\n]*+' ) {_VALUE_ENDS}
      )
    | [{_DOUBLE}]{{3}} (?P<lines>[\s\S]*?) (?:(?P<closed>[{_DOUBLE}]{{3}})(?![{_DOUBLE}])|\Z)
    | [{_DOUBLE}] (?P<double>(?:\\.|[^{_DOUBLE}\\\n]|{_SPEECH})*?) [{_DOUBLE}] {_VALUE_ENDS}
    | [«»] {_SPACE}?+ (?P<angled>.*?) {_SPACE}? [«»] {_VALUE_ENDS}
    | [{_SINGLE}] (?P<single>.*?) [{_SINGLE}] {_VALUE_ENDS}
    | (?P<unclosed>[{_DOUBLE}{_SINGLE}«»].*)
    | (?<=[\[.]) (?P<heading>(?=[^\W\d]){_BARE}++(?:\ {_BARE}++){{1,5}}) (?=[.\]])
    | (?P<word>{_BARE}++) (?P<is_key>(?={_SPACE}*+[.=\]]))?
    | \u00a0
    """,
    re.VERBOSE | re.MULTILINE,
)


def as_meant(typed: str) -> str:
    """Every line keeps its number, and sound TOML comes back unchanged. It forgives:

    - quotation marks that a phone has curled, and speech or an apostrophe inside a text;
    - accented letters in a key, and spaces in a heading;
    - `True` and `FALSE`;
    - the no-break spaces of text copied from a web page.
    """
    return _TOKEN.sub(_meant, typed)


def _meant(token: re.Match[str]) -> str:
    if token["closed"]:
        return f'"""{token["lines"]}"""'
    if token["double"] is not None:
        return '"' + re.sub(r'(\\.)|"', lambda found: found[1] or r"\"", token["double"]) + '"'
    for kind in ("angled", "single", "heading"):
        if token[kind] is not None:
            return json.dumps(token[kind], ensure_ascii=False)
    if word := token["word"]:
        if token["is_key"] is None:
            return word.lower() if word.lower() in ("true", "false") else word
        return word if word.isascii() else json.dumps(word, ensure_ascii=False)
    return " " if token[0] == "\u00a0" else token[0]
