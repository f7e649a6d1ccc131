"""The local web app. Pages read fields, call one function of `study`, and show its result."""
