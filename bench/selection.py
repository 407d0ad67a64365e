"""The filter that picks cases by name."""

import re
import sys
from typing import NoReturn

NO_MATCH = 3  # `make bench` goes on to its other part


def pattern(text: str) -> re.Pattern[str]:
    """The ^ of a size needs no backslash."""
    try:
        return re.compile(text.replace("2^", r"2\^"))
    except re.error as error:
        sys.exit(f"bench: the filter is not a regular expression: {error}")


def exit_unmatched(text: str, part: str, example: str) -> NoReturn:
    print(f"bench: no {part} case matches {text}; a name looks like {example}", file=sys.stderr)
    sys.exit(NO_MATCH)
