"""A record lists what its job really read, and nothing that the job made itself."""

import py_compile
import sys
from pathlib import Path

import pytest

from support.running import class_that_does, is_redone, planned, results_of, write
from wacbench.jobs import fingerprints
from wacbench.jobs.fingerprints import Today, source_fingerprint
from wacbench.jobs.journal import files_read
from wacbench.jobs.watching import watching

pytestmark = pytest.mark.usefixtures("working_folder")

READS = {
    "computed.py": "__import__('com' + 'puted')",
    "script.py": "__import__('runpy').run_path('script.py')",
    "config.txt": "open('config.txt').read()",
    "named.txt": "subprocess.run('cat named.txt', shell=True)",
    "in_a_child.py": "subprocess.run([sys.executable, '-c', 'import in_a_child'], check=True)",
    "in_joblib.py": "Parallel(n_jobs=2)([delayed(lambda: __import__('in_joblib').X)()] * 2)",
    "mapped.bin": "__import__('numpy').memmap('mapped.bin')",
    "in_a_fork.py": "os.wait() if os.fork() else os._exit(__import__('in_a_fork').X)",
}
OWN_WORK = [
    "open('log.txt', 'a').write('x'); open('log.txt').read()",
    "os.system('echo 1 > scratch'); open('scratch').read(); os.remove('scratch')",
    "open('made.py', 'w').write(f'X = {os.getpid()}'); __import__('runpy').run_path('made.py')",
    "open('/proc/self/stat').read()",
    "os.path.exists('output') or os.mkdir('output')",
]
# By the file whose coming would change the run.
SEARCHES = {
    "optional.txt": "with suppress(OSError): open('optional.txt')",
    "if_there.txt": "os.path.exists('if_there.txt')",
    "by_path.txt": "__import__('pathlib').Path('by_path.txt').is_file()",
    "tuned.py": "with suppress(ImportError): import tuned",
    "extra/__init__.py": "__import__('importlib.util').util.find_spec('extra')",
}
IMPORTS = """
import os, subprocess, sys
from contextlib import suppress
from joblib import Parallel, delayed
"""


def test_every_way_of_reading_a_file_counts():
    write(dict.fromkeys([*READS, "unused.py"], "X = 1"))
    write({"m.py": IMPORTS + class_that_does(*READS.values(), *OWN_WORK, *SEARCHES.values())})
    (result,) = results_of(plan := planned())
    assert result.record.cause == "2 of 10 clusters in use"
    found = [name for name, value in result.record.code.items() if value != "absent"]
    assert {name[2:] for name in found if name.startswith(".")} == {"m.py", *READS}
    assert "installed:tuned" in result.record.code
    assert not is_redone(plan)

    write({"unused.py": "X = 2", "log.txt": "", "computed.py": '"""Words."""\nX = (1)  # more'})
    assert not is_redone(plan)
    for name in [*READS, *SEARCHES]:
        write({name: "X = 2"})
        assert is_redone(plan), name
        write({name: "X = 1"}) if name in READS else Path(name).unlink()
        assert not is_redone(plan), name


def test_bytecode_of_an_older_source_is_not_run():
    write({"m.py": class_that_does("return __import__('numpy').arange(len(X)) % 2")})
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile("m.py", invalidation_mode=mode)
    write({"m.py": class_that_does("return __import__('numpy').arange(len(X)) % 3")})
    assert results_of(planned())[0].arrays["clusters"].max() == 2


def test_an_installed_package_counts_as_a_whole(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", "/")
    write({"site/whole_pkg/__init__.py": "open(__path__[0] + '/data.json').close()"})
    write({"site/whole_pkg/unused.py": "X = 1", "site/whole_pkg/data.json": "1"})
    for module in ("fingerprints", "journal"):
        monkeypatch.setattr(f"wacbench.jobs.{module}.site_folders", lambda: [tmp_path / "site"])
    monkeypatch.setattr("wacbench.jobs.watching._read_before", {})
    sys.path.append(str(tmp_path / "site"))
    with watching(journal := tmp_path / "job/checkpoints/journal", str(tmp_path)):
        __import__("whole_pkg")
    read = files_read(journal, str(tmp_path))
    assert Today().changed(read) == []
    write({"site/whole_pkg/unused.py": "X = 2", "site/whole_pkg/data.json": "2"})
    assert Today().changed(read) == ["installed:whole_pkg", "installed:whole_pkg/data.json"]


def test_a_class_in_a_library_counts_with_that_library():
    (result,) = results_of(planned(methods="sklearn.cluster:KMeans"))
    assert "installed:sklearn" in result.record.code


def test_a_bundled_job_lists_its_own_modules_and_not_those_of_the_jobs_beside_it():
    kmeans, gmm = (set(run.record.code) for run in results_of(planned(methods="kmeans,gmm")))
    assert "wacbench/methods/kmeans.py" in kmeans - gmm
    assert "wacbench/methods/gmm.py" in gmm - kmeans
    assert all((fingerprints.PACKAGE.parent / name).exists() for name in kmeans | gmm)


def test_the_generators_are_seeded_whenever_they_are_imported(tmp_path):
    source = "import random\nAT_IMPORT = random.randrange(1000)\n" + class_that_does(
        "import torch",
        "words = list({str(number) for number in range(len(X))})",
        "return (torch.randint(9, (len(X),)) + AT_IMPORT + torch.tensor([*map(int, words)])) % 9",
    )
    write({"m.py": source})
    first, again = (results_of(planned(seeds=2, out=out)) for out in ("a", "b"))
    digests = [[run.record.predictions_digest for run in runs] for runs in (first, again)]
    assert digests[0] == digests[1]
    assert len(set(digests[0])) == 2


def test_a_fingerprint_is_the_same_in_every_version_of_python():
    source = (
        b'async def f(x, *, n=None):\n  "Words."\n  return f"{x!r:>{n}} {x[\'k\']:,}", 0, b""\n'
    )
    # Python 3.11, 3.12 and 3.13 give this.
    assert source_fingerprint(source) == "eb1484bedef04a7d"
    assert source_fingerprint(source.replace(b"0,", b"False,")) != source_fingerprint(source)
