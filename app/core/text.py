"""Text as people type and paste it: what shows, and what counts as the same."""

import re
import unicodedata

# Persian, Indic scripts and emoji need these.
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
# The flags of England, Scotland and Wales are a black flag, then a region spelt in invisible tags.
_REGIONAL_FLAG = re.compile("(\N{WAVING BLACK FLAG}[\U000e0030-\U000e007a]{3,7}\N{CANCEL TAG})")
# Unicode files these under letters, marks and symbols, though they draw nothing.
_UNDRAWN = re.compile(
    "[\N{HANGUL CHOSEONG FILLER}\N{HANGUL JUNGSEONG FILLER}\N{HANGUL FILLER}\N{HALFWIDTH HANGUL FILLER}"
    "\N{BRAILLE PATTERN BLANK}\N{MUSICAL SYMBOL NULL NOTEHEAD}\N{COMBINING GRAPHEME JOINER}"
    "\N{KHMER VOWEL INHERENT AQ}\N{KHMER VOWEL INHERENT AA}"
    "\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"  # variation selectors
)
_LINE_BREAK = re.compile("\r\n|[\r\v\f\x85\N{LINE SEPARATOR}\N{PARAGRAPH SEPARATOR}]")


def _is_hidden(character: str) -> bool:
    """A control, a formatting mark, or half of a surrogate pair."""
    return unicodedata.category(character) in ("Cc", "Cf", "Cs") and not character.isspace()


def visible(text: str) -> str:
    """Without the characters that hide or reorder text."""
    kept: list[str] = []
    for piece in _REGIONAL_FLAG.split(text):
        if _REGIONAL_FLAG.fullmatch(piece):
            kept.append(piece)
        else:
            kept.extend(character for character in piece if character in _JOINERS or not _is_hidden(character))
    return unicodedata.normalize("NFC", "".join(kept))


def as_typed(text: str) -> str:
    """With one kind of line break, and without the controls that a database or a spreadsheet cannot hold."""
    text = _LINE_BREAK.sub("\n", text)
    return "".join(
        character for character in text if character in "\n\t" or unicodedata.category(character) not in ("Cc", "Cs")
    )


def folded(text: str) -> str:
    """One spelling for all the ways to type a name, an ID or a code. It is for comparing, not for showing."""
    hidden = {ord(character): None for character in set(text) if _is_hidden(character)}
    drawn = _UNDRAWN.sub("", text).translate(hidden)

    lowered = unicodedata.normalize("NFKC", drawn).casefold()
    # Folding the case can take a letter apart again.
    composed = unicodedata.normalize("NFKC", lowered)

    digits = {ord(character): str(int(character)) for character in set(composed) if character.isdecimal()}
    return " ".join(composed.translate(digits).split())


def is_blank(text: str) -> bool:
    """Whether there is nothing to see."""
    return not folded(text)
