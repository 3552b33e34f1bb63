"""The errors that a user can mend. Their messages say what happened, where, and what to do next."""


class RpavoukError(Exception):
    """Base of all expected failures. The command line prints the message and exits with status 1."""


class ModelError(RpavoukError):
    """A model file or folder cannot be used."""


class InputError(RpavoukError):
    """A file, address or option that the user gave cannot be used."""


class CorpusError(RpavoukError):
    """The output folder cannot be read, written or resumed."""


class ProcessingError(RpavoukError):
    """Most of a run's pages could not be processed, which points to a bug or a broken installation."""
