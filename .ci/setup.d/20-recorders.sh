# Installs the npm packages that the TypeScript recorder is tested against.
mkdir -p "$CI_TMP/recorders"
cp tests/recorders/node/package.json "$CI_TMP/recorders/"
npm install --prefix "$CI_TMP/recorders" --no-audit --no-fund --no-package-lock --loglevel=error
export AX_AUDIT_NODE_MODULES="$CI_TMP/recorders/node_modules"
