"""Keep any name as plain text in CSV, Markdown and LaTeX."""

import re

from sidlab.stages.runtime.progress import printable

# A signed number is no formula. Apostrophes before a formula count too, so that escaping is reversible.
_FORMULA = re.compile(r"'*(?![+-]\d+(\.\d+)?\Z)(\s*[=+@-]|[\t\r])")
# Only what would take effect, so that CFR_3, <0.001, HEAD~1 and [5, 10] still read well on a terminal.
_MARKUP = re.compile(r"[\\`*|$#]|~(?=.*~)|&(?=\w+;)|<(?=[A-Za-z/!?])|(?<=\])\(|(?<![^\W_])_|_(?![^\W_])")
_LATEX = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {character: "{" + character + "}" for character in "[]*"}  # or a row's \\ takes them as arguments
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "|": r"\textbar{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "±": r"$\pm$",
        "×": r"$\times$",
        "–": "--",
    }
)


def to_csv_cell(text: str) -> str:
    """Put an apostrophe before what a spreadsheet would run. Quoting is left to the csv module."""
    return "'" + text if _FORMULA.match(text) else text


def from_csv_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell


def one_line(text: str) -> str:
    """Line breaks and tabs become spaces, and any other control character is spelt out."""
    return printable(" ".join(text.splitlines()).replace("\t", " "))


def to_markdown(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def to_latex(text: str) -> str:
    escaped = one_line(text).translate(_LATEX)
    return re.sub(r"(?<![^ (])-(?=\d)", "$-$", escaped)  # a minus sign, not a hyphen
