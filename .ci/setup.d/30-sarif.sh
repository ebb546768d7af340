# Microsoft's SARIF validator, and the OASIS schema if a copy lies beside the checkout (its licence keeps it out).
npm install --silent --no-audit --no-fund --prefix "$CI_TMP/sarif" @microsoft/sarif-multitool@5.7.0
chmod u+x "$CI_TMP"/sarif/node_modules/@microsoft/sarif-multitool-*/Sarif.Multitool
export PATH="$PATH:$CI_TMP/sarif/node_modules/.bin"
if [ -f ../shared/sarif/sarif-schema-2.1.0.json ]; then
  export AX_AUDIT_SARIF_SCHEMA="$PWD/../shared/sarif/sarif-schema-2.1.0.json"
fi
