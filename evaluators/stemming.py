"""Snowball's English stemmer: in C where PyStemmer has wheels, and else the same algorithm in Python."""

import sys
from functools import partial

if sys.version_info >= (3, 15):
    from snowballstemmer.english_stemmer import EnglishStemmer as _new_stemmer
else:
    from Stemmer import Stemmer

    _new_stemmer = partial(Stemmer, "english", 0)


def snowball(word: str) -> str:
    # A stemmer is cheap to make, and not safe to share between threads.
    return str(_new_stemmer().stemWord(word))
