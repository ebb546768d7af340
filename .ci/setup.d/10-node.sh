# Puts Node 22 on PATH: version 7 of the Vercel AI SDK needs it.
if [[ "$(node --version 2>/dev/null)" != v22.* ]]; then
  micromamba create --yes --quiet --prefix "$CI_TMP/node" --channel conda-forge 'nodejs=22'
  # Appended after the venv, which stays first.
  export PATH="${PATH%%:*}:$CI_TMP/node/bin:${PATH#*:}"
fi
