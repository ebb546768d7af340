# Installs the agents that tests/probes runs. They stay off PATH; the tests start them without a network.
npm install --prefix "$CI_TMP/agents" --no-audit --no-fund --no-package-lock --ignore-scripts --loglevel error \
  @anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3
# Puts the native program, which came as a package of its own, in place of the launcher's stub.
env -i HOME="$CI_TMP/agents" "$(command -v node)" "$CI_TMP/agents/node_modules/@anthropic-ai/claude-code/install.cjs"
export AX_AUDIT_TEST_AGENTS="$CI_TMP/agents/node_modules/.bin"
