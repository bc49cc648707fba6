"""Small NumPy idioms for flat arrays that hold many groups end to end."""
