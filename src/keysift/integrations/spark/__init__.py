"""Extract, fit and evaluate on Spark DataFrames. Documents stay on the executors."""

from keysift.integrations.spark._evaluation import evaluate
from keysift.integrations.spark._extraction import extract, fit

__all__ = ["evaluate", "extract", "fit"]
