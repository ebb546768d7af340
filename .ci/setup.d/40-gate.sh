# Installs what the gate's tests drive: actionlint and ShellCheck for the workflows, Chromium for the HTML report.
if ! command -v actionlint >/dev/null || ! command -v shellcheck >/dev/null; then
  micromamba create --yes --quiet --prefix "$CI_TMP/linters" --channel conda-forge 'actionlint=1.7' 'shellcheck=0.11'
  export PATH="$PATH:$CI_TMP/linters/bin"
fi
if ! command -v chromium >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install --yes -qq --no-install-recommends chromium fonts-dejavu-core >/dev/null
fi
