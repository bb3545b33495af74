"""A cursor that goes along a line, and reads its words as the things that they name."""

from collections.abc import Container
from typing import NamedTuple

from voevoda.base.codes import in_code_order
from voevoda.base.errors import excerpt, with_suggestions
from voevoda.base.language import _, fold_by_look
from voevoda.war.rules.orders.lexicon import Lexicon, Match
from voevoda.war.rules.orders.tokens import DoubtfulCodeError, Token, UnreadableError, tokens_of
from voevoda.war.rules.orders.vocabulary import Vocabulary

_MOST_TOKENS_IN_A_NAME = 24  # twelve words, with a mark after each
_MOST_READINGS_LISTED = 6


class Retyping(NamedTuple):
    """Text that was typed in the wrong keyboard layout, and what it was read as."""

    typed: str
    reading: str


class Cursor:
    """A place in a line. `peek` offers readings of the words ahead, and `take` steps over the chosen one.

    Words are read by look before they are read by key, unless `keys_first` is set. If `checks_doubts` is set, a code
    that its writer may have meant otherwise is refused or warned of.
    """

    def __init__(self, vocabulary: Vocabulary, text: str, *, keys_first: bool, checks_doubts: bool = False) -> None:
        self.text = text
        self.index = 0  # of the next token
        self.retyped: list[Retyping] = []
        self._tokens = tokens_of(text)
        self._end = Token("end", "", start=len(text), end=len(text))
        self._checks_doubts = checks_doubts
        self._warnings: list[str] = []
        self._warnings_if_retyped: list[str] = []  # they count only if another word shows that the layout was wrong
        self._vocabulary = vocabulary
        self._keys_first = keys_first

    @property
    def token(self) -> Token:
        """The next token. After the last there is one of the kind "end"."""
        if self.index < len(self._tokens):
            return self._tokens[self.index]
        return self._end

    @property
    def previous_token(self) -> Token:
        """The token that was last stepped over."""
        return self._tokens[self.index - 1]

    @property
    def warnings(self) -> list[str]:
        """What may have been read otherwise than it was meant, so far."""
        return self._warnings + (self._warnings_if_retyped if self.retyped else [])

    def warn(self, warning: str) -> None:
        """Note a doubt about what has just been read, if doubts are being checked."""
        if self._checks_doubts:
            self._warnings.append(warning)

    def advance(self) -> None:
        """Step over the next token, whatever it is."""
        self.index += 1

    def skip(self, *kinds: str) -> bool:
        """Step over the next token if it is of one of these kinds, and return whether it was."""
        if self.token.kind not in kinds:
            return False
        self.index += 1
        return True

    def peek(self, *lexicons: Lexicon) -> list[Match]:
        """Return the best readings of the words ahead, at most one from each lexicon."""
        words = self._words_ahead()
        if not words:
            return []
        matches = []
        has_whole_match = False
        for use_keys in (self._keys_first, not self._keys_first):
            for lexicon in lexicons:
                if match := lexicon.match(words, use_keys=use_keys):
                    matches.append(match)
                    has_whole_match = has_whole_match or match.is_whole
            if has_whole_match:
                break
        if len(matches) < 2:
            return matches
        best_rank = min(map(self._rank, matches))
        return [match for match in matches if self._rank(match) == best_rank]

    def take(self, matches: list[Match]) -> Match:
        """Step over the words of the only reading among these matches, or raise an error if there are more."""
        match = matches[0]
        last_index = self.index if match.word_count == 1 else self._indexes_of_words_ahead()[match.word_count - 1]
        start = self.token.start
        end = self._tokens[last_index].end
        typed = self.text[start:end]
        if len(matches) > 1 or len(match.codes) > 1:
            cause = _(
                "“{typed}” has more than one reading: {listed}.",
                typed=excerpt(typed),
                listed=_list_readings(matches, self._vocabulary),
            )
            raise UnreadableError(cause, start, end)
        if self._checks_doubts:
            self._check_other_readings(match, start, end)
        if self._may_surprise(match):
            self.retyped.append(Retyping(excerpt(typed), self._vocabulary.write_word(match.kind, match.codes[0])))
        self.index = last_index + 1
        return match

    def _check_other_readings(self, match: Match, start: int, end: int) -> None:
        """Refuse a reading by key that the sound contradicts, and warn of a reading by look that is in doubt."""
        words = self._words_ahead()
        code = match.codes[0]
        if words[0].isascii() or words[0].casefold() == code.casefold():
            return
        lexicon = self._vocabulary.lexicon_of(match.kind)
        typed = excerpt(self.text[start:end])
        read = self._vocabulary.write_word(match.kind, code)
        by_sound = [rival for rival in lexicon.codes_by_sound(words) if self._is_rival(match, rival)]
        if by_sound and match.is_by_key:
            cause = _(
                "“{typed}” is {key} by the keys struck, and {sound} by its sound. Write it in Latin letters.",
                typed=typed,
                key=read,
                sound=self._vocabulary.write_word(match.kind, by_sound[0]),
            )
            raise DoubtfulCodeError(cause, start, end)
        if by_sound:
            warning = _(
                "“{typed}” is read as {look} by its look, but is {sound} by its sound.",
                typed=typed,
                look=read,
                sound=self._vocabulary.write_word(match.kind, by_sound[0]),
            )
            self._warnings.append(warning)
        by_key = lexicon.match(words, use_keys=True)
        if by_key and by_key.is_whole and self._is_rival(match, by_key.codes[0]):
            warning = _(
                "“{typed}” is read as {look} by its look, but is {key} by the keys struck.",
                typed=typed,
                look=read,
                key=self._vocabulary.write_word(match.kind, by_key.codes[0]),
            )
            self._warnings_if_retyped.append(warning)

    def _is_rival(self, match: Match, code: str) -> bool:
        """Return whether a code is another than the one that was read, and may be named to whoever is looking."""
        return code != match.codes[0] and self._vocabulary.may_suggest(match.kind, code)

    def error(self, cause: str, *lexicons: Lexicon, likely: Container[str] = ()) -> UnreadableError:
        """Return an error at the next token. If that is a word, the lexicons' nearest spellings are suggested."""
        token = self.token
        vocabulary = self._vocabulary
        if token.kind == "word" and vocabulary.suggestions_left > 0:
            vocabulary.suggestions_left -= 1
            typed = fold_by_look(token.text)
            spellings = (
                spelling
                for lexicon in lexicons
                for spelling in lexicon.spellings()
                if vocabulary.may_suggest(lexicon.kind, spelling) and fold_by_look(spelling) != typed
            )
            cause = with_suggestions(cause, token.text, spellings, likely)
        return UnreadableError(cause, token.start, token.end)

    def _indexes_of_words_ahead(self) -> list[int]:
        """Return the indexes of the words ahead that could be one name. Hyphens and odd marks may stand inside it."""
        indexes = []
        end = min(len(self._tokens), self.index + _MOST_TOKENS_IN_A_NAME)
        for index in range(self.index, end):
            kind = self._tokens[index].kind
            if kind == "word":
                indexes.append(index)
            elif not indexes or kind not in ("hyphen", "junk"):
                break
        return indexes

    def _words_ahead(self) -> list[str]:
        return [self._tokens[index].text for index in self._indexes_of_words_ahead()]

    def _rank(self, match: Match) -> tuple[bool, bool, int]:
        """Return a key that is least for the best match: a whole one, then one read the usual way, then the longest."""
        is_read_the_other_way = match.is_by_key != self._keys_first
        return not match.is_whole, is_read_the_other_way, -match.word_count

    def _may_surprise(self, match: Match) -> bool:
        """Return whether the master should be shown how the words ahead were read.

        That is needless if their look gives this reading, and, for a master who types by key, their keys do too.
        """
        if not match.is_by_key and not self._keys_first:
            return False
        lexicon = self._vocabulary.lexicon_of(match.kind)
        other_way = lexicon.match(self._words_ahead(), use_keys=not match.is_by_key)
        return other_way is None or match.codes[0] not in other_way.codes


def _list_readings(matches: list[Match], vocabulary: Vocabulary) -> str:
    """Return the readings of some ambiguous words, each written so that it could be typed in their place."""
    is_sector_or_serial = {match.kind for match in matches} == {"sector", "serial"}
    readings = []
    for match in matches:
        for code in in_code_order(match.codes):
            if is_sector_or_serial and match.kind == "sector":
                readings.append(f">{code}")
            else:
                readings.append(vocabulary.write_word(match.kind, code))
    listed = ", ".join(readings[:_MOST_READINGS_LISTED])
    if len(readings) > _MOST_READINGS_LISTED:
        listed += "…"
    return listed
