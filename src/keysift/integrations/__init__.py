"""keysift in scikit-learn, spaCy and Spark. Each module needs the extra of the same name."""
