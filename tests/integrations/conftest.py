import warnings

import pytest

import keysift


@pytest.fixture(scope="session")
def sample():
    return keysift.load_dataset("sample")


@pytest.fixture(scope="session")
def texts(sample):
    return [document.text for document in sample]


@pytest.fixture(scope="session")
def gold(sample):
    """Lists of several lengths."""
    return [[phrase.phrase for phrase in document.keyphrases] for document in sample]


@pytest.fixture(scope="session")
def trained(sample):
    with warnings.catch_warnings(action="ignore", category=keysift.KeysiftWarning):
        return keysift.train(sample, cross_validate=False)
