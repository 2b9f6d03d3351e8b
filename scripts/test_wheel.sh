#!/usr/bin/env bash
# Builds the wheel, installs it outside the checkout, and runs a user's comparison there.
# The environment in VENV lends its dependencies, so that torch is not installed twice.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
lender=$(realpath "${VENV:-$checkout/.venv}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$lender/bin/pip" wheel --quiet --no-deps "$checkout"
(($(wc -c <wacbench-*.whl) < 10000000)) || { echo "The wheel is over 10 MB." >&2; exit 1; }
"$lender/bin/python" -m venv env
env/bin/pip install --quiet --no-deps wacbench-*.whl
packages='import site; print(site.getsitepackages()[0])'
"$lender/bin/python" -c "$packages" >"$(env/bin/python -c "$packages")/lent.pth"
env/bin/python -c 'import wacbench; print(wacbench.__file__)' | grep -F "$scratch/env/"

mkdir empty
cd empty
cp "$checkout/examples/spherical.py" .
../env/bin/python -c '
from sklearn.datasets import load_wine
load_wine(as_frame=True).frame.rename(columns={"target": "type"}).to_csv("wine.csv")'
../env/bin/wacbench run --datasets digits,wine.csv --label-column type --seeds 1 \
    --methods kmeans,dec,spherical:SphericalCodes --with-reference
[[ $(grep -c ',reference,' results/cpu/runs.csv) == 2 ]]
[[ $(grep -c ',run,' results/cpu/runs.csv) == 4 ]]
[[ -s results/cpu/report.html ]]
# The records of a wheel name the commit that it was built from.
if commit=$(git -C "$checkout" rev-parse HEAD 2>/dev/null); then
    [[ $(grep ',run,' results/cpu/runs.csv | grep -c ",$commit") == 4 ]]
fi
