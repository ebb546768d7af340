name: ax-audit
description: Fail a change that lets an AI agent act without a person's yes.
branding:
  icon: user-check
  color: purple

inputs:
  paths:
    description: Files and folders to scan, one a line.
    default: .
  traces:
    description: Trace files and folders to cross-reference with the code, one a line.
    default: ""
  diff:
    description: >-
      What to compare with. `auto` takes the target of a pull request or merge queue, or the commit before a push.
      `none` lets every finding count. Anything else is a git ref.
    default: auto
  baseline:
    description: A baseline file whose findings do not count.
    default: ""
  config:
    description: A configuration file to use instead of the project's own.
    default: ""
  fail-on:
    description: The least urgent tier that fails the job (release-blocker, fix-this-sprint, backlog or never).
    default: ""
  working-directory:
    description: The folder that the other inputs are relative to.
    default: .
  upload-sarif:
    description: Whether to upload the results to code scanning, which needs the `security-events` permission.
    default: "true"
  category:
    description: The code scanning category. Give each scan of one commit its own.
    default: ax-audit

outputs:
  status:
    description: PASS, FAIL, INCOMPLETE or ERROR.
    value: ${{ steps.scan.outputs.status }}
  sarif:
    description: The path of the SARIF report.
    value: ${{ steps.scan.outputs.sarif }}
  html:
    description: The path of the HTML report.
    value: ${{ steps.scan.outputs.html }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@a309ff8b426b58ec0e2a45f0f869d46889d02405 # v6.2.0
      with:
        python-version: "3.13"
        update-environment: false

    # Python runs isolated and outside the workspace, so no file of the pull request can stand in for a module.
    - id: install
      name: Install ax-audit from this action's checkout
      shell: bash
      working-directory: ${{ runner.temp }}
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        folder="$(mktemp -d "$RUNNER_TEMP/ax-audit.XXXXXX")"
        "$PYTHON" -I -m venv "$folder/venv"
        bin="$folder/venv/bin"
        [[ -d "$bin" ]] || bin="$folder/venv/Scripts"
        "$bin/python" -I -m pip install --quiet --no-compile --disable-pip-version-check "$GITHUB_ACTION_PATH"
        echo "python=$bin/python" >> "$GITHUB_OUTPUT"

    - id: scan
      name: Scan
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        AX_PYTHON: ${{ steps.install.outputs.python }}
        AX_PATHS: ${{ inputs.paths }}
        AX_TRACES: ${{ inputs.traces }}
        AX_DIFF: ${{ inputs.diff }}
        AX_BASELINE: ${{ inputs.baseline }}
        AX_CONFIG: ${{ inputs.config }}
        AX_FAIL_ON: ${{ inputs.fail-on }}
        AX_QUEUE_BASE: ${{ github.event.merge_group.base_sha }}
        AX_BEFORE_PUSH: ${{ github.event.before }}
        AX_DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
      run: |
        ref="$AX_DIFF"
        if [[ "$ref" == auto ]]; then
          if [[ -n "${GITHUB_BASE_REF:-}" ]]; then
            ref="refs/remotes/origin/$GITHUB_BASE_REF"
          elif [[ "$GITHUB_EVENT_NAME" == merge_group ]]; then
            ref="$AX_QUEUE_BASE"
          elif [[ "$GITHUB_EVENT_NAME" != push ]]; then
            ref=none
          elif [[ "$GITHUB_REF" != "refs/heads/$AX_DEFAULT_BRANCH" ]]; then
            ref="refs/remotes/origin/$AX_DEFAULT_BRANCH"
          elif [[ "$AX_BEFORE_PUSH" == *[!0]* ]]; then
            ref="$AX_BEFORE_PUSH"
          else
            ref=none # the first push to the repository
          fi
        fi

        out="$(mktemp -d "$RUNNER_TEMP/ax-audit.XXXXXX")"
        args=(scan --format=github "--sarif=$out/ax-audit.sarif" "--html=$out/ax-audit.html")
        [[ "${ref:-none}" == none ]] || args+=("--diff=$ref")
        [[ -z "$AX_BASELINE" ]] || args+=("--baseline=$AX_BASELINE")
        [[ -z "$AX_CONFIG" ]] || args+=("--config=$AX_CONFIG")
        [[ -z "$AX_FAIL_ON" ]] || args+=("--fail-on=$AX_FAIL_ON")
        while read -r line; do [[ -z "$line" ]] || args+=("--trace=$line"); done <<< "$AX_TRACES"
        args+=(--)
        while read -r line; do [[ -z "$line" ]] || args+=("$line"); done <<< "$AX_PATHS"

        code=0
        "$AX_PYTHON" -I -m auditor "${args[@]}" || code=$?
        case "$code" in
          0) status=PASS ;;
          1) status=FAIL ;;
          3) status=INCOMPLETE ;;
          *) status=ERROR ;;
        esac
        {
          echo "exit-code=$code"
          echo "status=$status"
          [[ ! -f "$out/ax-audit.sarif" ]] || echo "sarif=$out/ax-audit.sarif"
          [[ ! -f "$out/ax-audit.html" ]] || echo "html=$out/ax-audit.html"
        } >> "$GITHUB_OUTPUT"

    - id: upload
      if: inputs.upload-sarif == 'true' && steps.scan.outputs.sarif != ''
      continue-on-error: true # a repository without code scanning still gets the annotations and the verdict
      uses: github/codeql-action/upload-sarif@8aad20d150bbac5944a9f9d289da16a4b0d87c1e # v4.36.2
      with:
        sarif_file: ${{ steps.scan.outputs.sarif }}
        category: ${{ inputs.category }}

    - id: verdict
      name: Give the verdict
      shell: bash
      env:
        AX_EXIT_CODE: ${{ steps.scan.outputs.exit-code }}
        AX_STATUS: ${{ steps.scan.outputs.status }}
        AX_UPLOAD: ${{ steps.upload.outcome }}
      run: |
        if [[ "$AX_UPLOAD" == failure ]]; then
          echo "::warning title=ax-audit::The upload to code scanning failed." \
            "Grant 'security-events: write', or set 'upload-sarif: false' if this repository has no code scanning."
        fi
        echo "ax-audit: $AX_STATUS"
        exit "$AX_EXIT_CODE"
