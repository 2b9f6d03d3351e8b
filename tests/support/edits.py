"""Changes to wacbench's own code, for `Project.extend`.

Each is a file and code for its end, so that it depends on names and not on the file's wording.
"""


def without_effect(file):
    """New code all the same, which a record's digest must notice."""
    return f"src/wacbench/{file}", "EDITED = True"


def wrapped(file, name, result):
    """The function or method `name` now gives `result`, an expression of what it `found`."""
    code = f"""
def _edited(*arguments, _original={name}, **options):
    found = _original(*arguments, **options)
    return {result}

{name} = _edited
"""
    return f"src/wacbench/{file}", code


def digits_times(factor):
    return wrapped("datasets/readers/digits.py", "read", f"found[0] * {factor}, found[1]")


OTHER_DEC = wrapped("methods/dec.py", "sharpened", "found**1.5 / (found**1.5).sum(1, keepdim=True)")
WORSE_KMEANS = wrapped(
    "methods/kmeans.py", "KMeans.fit", "setattr(found, 'labels_', found.labels_ // 2) or found"
)
