#!/bin/sh
# Builds and tests this package with colcon, and fails if a test fails or none ran.
set -eu
source=$(cd "$(dirname "$0")/.." && pwd)
workspace=$(mktemp -d)
trap 'rm -rf "$workspace"' EXIT
cd "$workspace"

colcon build --paths "$source"
for installed in lib/urdf_tools/description_checker share/urdf_tools/launch/display.launch.py \
    share/urdf_tools/urdf/six_axis_arm.urdf.xacro; do
    test -f "install/urdf_tools/$installed" || { echo "colcon did not install $installed"; exit 1; }
done

# `make pytest` has run the whole suite; this is about colcon finding and running it.
colcon test --paths "$source" --pytest-args test/test_arm.py test/test_api.py
colcon test-result --verbose | tee summary
grep -Eq '^Summary: [1-9][0-9]* tests?, 0 errors, 0 failures' summary
