"""The release number, which every signature and saved file records."""

__version__ = "0.1.0"
