name: urdf_tools
description: Check URDF and xacro robot descriptions, and annotate the faulty lines.
inputs:
  path:
    description: The file or folder to check.
    default: .
  args:
    description: More words for `urdf-tools check`, split at white space, such as `--target gazebo`.
    default: ""
  sarif:
    description: Write SARIF to this file, for code scanning, instead of annotations.
    default: ""
  extras:
    description: The package's extras to install, or an empty string.
    default: collision
runs:
  using: composite
  steps:
    # Inputs reach the shell as variables, never as script text.
    - shell: bash
      env:
        EXTRAS: ${{ inputs.extras }}
      run: |
        python3 -m venv "$RUNNER_TEMP/urdf-tools"
        "$RUNNER_TEMP/urdf-tools/bin/python" -m pip install --quiet "$GITHUB_ACTION_PATH${EXTRAS:+[$EXTRAS]}"
    - shell: bash
      env:
        CHECK_PATH: ${{ inputs.path }}
        ARGS: ${{ inputs.args }}
        SARIF: ${{ inputs.sarif }}
      run: |
        read -r -d '' -a words <<< "$ARGS" || true
        report=(--format github)
        if [ -n "$SARIF" ]; then report=(--format sarif --output "$SARIF"); fi
        "$RUNNER_TEMP/urdf-tools/bin/urdf-tools" check "${report[@]}" "${words[@]}" "$CHECK_PATH"
