PYTHON ?= python3
VENV := .venv
DEMO_VENV := .venv-demo
BENCH_VENV := .venv-bench
FLOOR_VENV := .venv-floor
COLCON_VENV := .venv-colcon
KILTED_VENV := .venv-kilted
CONSUMERS := .venv-conformance
# In variables, since a comma would end an argument of $(call).
TEST_EXTRAS := test,bag,collision,view,export,simulate,usd,lsp,cad
BENCH_EXTRAS := collision,export,lsp
# A sourced ROS installation must not mix with the wheels.
NO_ROS := env -u PYTHONPATH -u LD_LIBRARY_PATH -u AMENT_PREFIX_PATH -u ROS_DISTRO \
	-u RMW_IMPLEMENTATION -u _ROS_WHEELS_BOOTSTRAP_COMPLETE
within = $(NO_ROS) PATH="$(CURDIR)/$(1)/bin:$$PATH" ROS_AUTOMATIC_DISCOVERY_RANGE=LOCALHOST
RUN := $(call within,$(VENV))

# $(call environment,FOLDER,PIP ARGUMENTS)
define environment
	$(NO_ROS) $(PYTHON) -m venv $(1)
	touch $(1)/COLCON_IGNORE
	$(NO_ROS) $(1)/bin/python -m pip install --quiet $(2)
	touch $(1)/ready
endef

.PHONY: test sdformat lint pytest colcon kilted gazebo floor demo bench conformance docs clean

## Everything: ruff, mypy, pytest with the nodes over real DDS, and colcon.
test: lint pytest colcon

lint: $(VENV)/ready
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy

pytest: $(VENV)/ready
	$(RUN) pytest -q -n 2 --dist loadfile

## Both kinds of colcon build and all of `colcon test`, with no extra installed.
colcon: $(COLCON_VENV)/ready
	$(call within,$(COLCON_VENV)) sh scripts/colcon_test.sh

## The nodes' tests on Kilted's rclpy. The import fails where the tests would only skip.
kilted: $(KILTED_VENV)/ready
	$(call within,$(KILTED_VENV)) python -c "import rclpy.node"
	$(call within,$(KILTED_VENV)) pytest -q test/ros/test_*_checker.py test/ros/test_topic.py \
		test/ros/test_stopping.py

## The trials of `simulate` in the real Gazebo, whose `gz` must be on PATH. About ten minutes.
gazebo: $(VENV)/ready
	PATH="$(CURDIR)/$(VENV)/bin:$$PATH" pytest -q test/simulate/test_trials.py -k "gazebo and not mujoco"

## Adds sdformat to .venv with micromamba. Without it the tests of SDF are skipped.
sdformat: $(VENV)/ready
	$(NO_ROS) sh scripts/add_sdformat.sh $(VENV)

## make floor PYTHON=python3.10
## The tests that need no ROS and no extra, on the oldest libraries.
floor: $(FLOOR_VENV)/ready
	$(call within,$(FLOOR_VENV)) pytest -q

## make demo [MODEL=robot.urdf.xacro [ARGS="name:=value ..."]]
demo: $(DEMO_VENV)/ready
	$(call within,$(DEMO_VENV)) python -m scripts.demo $(MODEL) $(ARGS)

## About 20 minutes, most of it the nodes' soak.
## Start-up is timed without the rclpy wheels, which restart every Python once.
bench: $(BENCH_VENV)/ready $(VENV)/ready
	$(call within,$(BENCH_VENV)) python -m benchmarks.scaling
	$(call within,$(BENCH_VENV)) python -m benchmarks.humanoid
	$(call within,$(BENCH_VENV)) python -m benchmarks.simulate
	$(call within,$(BENCH_VENV)) python -m benchmarks.edits
	$(RUN) python -m benchmarks.repository
	$(RUN) python -m benchmarks.hulls
	$(RUN) python -m benchmarks.nodes cpu faults healthy soak
	$(RUN) python -m benchmarks.recordings
	$(RUN) python -m benchmarks.measuring
	$(call within,$(BENCH_VENV)) python -m benchmarks.cold_check

## make conformance [ARGS="--seed 7 --target drake"]
## Installs the real consumers, some with micromamba, and holds the targets against them.
conformance: $(VENV)/ready
	$(RUN) python -m conformance --home $(CONSUMERS) $(ARGS)

## The generated pages.
docs: $(VENV)/ready
	$(RUN) urdf-tools rules --format markdown > docs/rules.md
	$(RUN) python -m scripts.fault_table > docs/faults.md

clean:
	rm -rf $(VENV) $(DEMO_VENV) $(BENCH_VENV) $(FLOOR_VENV) $(COLCON_VENV) $(KILTED_VENV)
	rm -rf $(CONSUMERS) .venv-nvim
	rm -rf build dist install log *.egg-info

$(VENV)/ready: setup.py scripts/test-tools.txt scripts/colcon-tools.txt scripts/ros-wheels.txt
	$(call environment,$(VENV),-e ".[$(TEST_EXTRAS)]" -r scripts/test-tools.txt -r scripts/ros-wheels.txt)

# Only the package's dependencies stay, so that an installed copy cannot hide a broken build.
$(COLCON_VENV)/ready: setup.py scripts/colcon-tools.txt scripts/ros-wheels.txt
	$(call environment,$(COLCON_VENV),-e ".[test]" -r scripts/colcon-tools.txt -r scripts/ros-wheels.txt)
	$(NO_ROS) $(COLCON_VENV)/bin/python -m pip uninstall --quiet --yes urdf_tools

$(KILTED_VENV)/ready: setup.py scripts/kilted-wheels.txt
	$(call environment,$(KILTED_VENV),-e ".[test]" -r scripts/kilted-wheels.txt)

$(DEMO_VENV)/ready: setup.py scripts/ros-wheels.txt
	$(call environment,$(DEMO_VENV),-e . -r scripts/ros-wheels.txt)

$(FLOOR_VENV)/ready: setup.py scripts/floor.txt
	$(call environment,$(FLOOR_VENV),-e . -r scripts/floor.txt)

$(BENCH_VENV)/ready: setup.py benchmarks/peers.txt
	$(call environment,$(BENCH_VENV),-e ".[$(BENCH_EXTRAS)]" -r benchmarks/peers.txt)
