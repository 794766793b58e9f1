"""`check --bag`, as a user runs it."""

import json

import pytest
import yaml
from recorded import description, joints, sensor, times, transform

from scripts.run_messages import START, xyz

ROBOT = """<robot name="lever">
  <link name="base"/><link name="arm"/>
  <joint name="hinge" type="revolute"><parent link="base"/><child link="arm"/>
    <limit lower="-1" upper="1" effort="10" velocity="1"/>
  </joint>
</robot>"""
OVERSHOOT = [joints(t, hinge=1.5 if 2 <= t < 2.5 or 7 <= t < 7.5 else 0) for t in times(10)]
STORAGES = ["mcap", "sqlite3", "ros1"]


@pytest.fixture
def report(cli):
    def run(*words):
        status, out, _ = cli("check", "--format", "json", "--select", "live", "--bag", *words)
        return {**json.loads(out)["descriptions"][0], "status": status}

    return run


def unchecked(report):
    return "\n".join(f"{entry['what']}: {entry['why']}" for entry in report["not_checked"])


@pytest.mark.parametrize("storage", STORAGES)
def test_a_finding_has_its_line_and_its_times(bag, report, storage):
    result = report(bag([description(ROBOT), *OVERSHOOT], storage))
    (finding,) = result["findings"]
    assert (finding["file"], finding["line"], finding["joint"]) == (
        "/robot_description",
        4,
        "hinge",
    )
    assert "seen in 10 messages between 3 s and 8 s" in finding["message"]
    assert result["status"] == 1 and result["recording"]["seconds"] == pytest.approx(9.9)
    assert "transforms: the recording has no /tf" in unchecked(result)


def test_a_given_model_wins_and_parameters_apply(bag, report, write):
    path = bag([description(ROBOT), *OVERSHOOT])
    assert report(path, write("wide.urdf", ROBOT.replace('upper="1"', 'upper="2"')))["status"] == 0
    assert report(path, "--bag-param", "angle_tolerance:=0.6")["findings"] == []
    assert report(path, "--ignore", "live-joint-states")["findings"] == []


def test_a_recorded_robots_package_need_not_be_on_this_machine(bag, report):
    shape = '<visual><geometry><mesh filename="package://far_away/a.stl"/></geometry></visual>'
    robot = ROBOT.replace("/>", f">{shape}</link>", 1)
    result = report(bag([description(robot), *OVERSHOOT]), "--select", "mesh")
    assert "mesh-package-missing" not in [finding["rule"] for finding in result["findings"]]
    assert "meshes of package 'far_away'" in unchecked(result)


def test_a_baseline_holds_its_findings(bag, cli, report, write):
    path, model = bag(OVERSHOOT), write("lever.urdf", ROBOT)
    assert (
        cli("check", "--bag", path, model, "--baseline", "known.json", "--update-baseline")[0] == 0
    )
    assert report(path, model, "--baseline", "known.json")["baselined"] == 1


def test_a_recorded_xacro_is_never_expanded(bag, cli):
    xacro = ROBOT.replace(
        ">", ' xmlns:xacro="http://ros.org/wiki/xacro"><xacro:if value="${1/0}"/>', 1
    )
    status, out, _ = cli("check", "--bag", bag([description(xacro), *OVERSHOOT]))
    assert status == 1 and "not checked: the recording" in out and "division" not in out


@pytest.mark.parametrize("storage", STORAGES)
def test_a_truncated_bag_is_checked_as_far_as_it_goes(bag, report, storage):
    long = ROBOT + f"<!-- {'longer than a page of SQLite ' * 400}-->"
    path = bag(
        [description(long), *OVERSHOOT, *(joints(10 + t, hinge=0) for t in times(200))], storage
    )
    file = path if path.is_file() else next(path.glob("*_*.*"), None) or next(path.glob("run*"))
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    result = report(path)
    assert len(result["findings"]) == 1 and 20 < result["recording"]["seconds"] < 200
    assert "truncated" in unchecked(result)


def test_a_damaged_compressed_chunk_ends_the_recording(bag, report):
    filler = "/log", START + 11, "std_msgs/msg/String", {"data": " " * 2**21}  # closes a chunk
    path = bag([description(ROBOT), *OVERSHOOT, filler, joints(12, hinge=0)], "zstd")
    file = next(path.glob("*.mcap"))
    before, _, after = file.read_bytes().rpartition(b"\x28\xb5\x2f\xfd")  # starts a zstd frame
    file.write_bytes(before + bytes(4) + after)
    result = report(path)
    assert len(result["findings"]) == 1 and "damaged" in unchecked(result)


def test_a_folder_needs_no_metadata(bag, report):
    path = bag([description(ROBOT), *OVERSHOOT])
    (path / "metadata.yaml").unlink()
    assert len(report(path)["findings"]) == 1


def test_simulation_time_is_no_fault_but_a_frozen_stamp_is(bag, report):
    slow = [joints(t, stamp=5 + t / 3, hinge=0) for t in times(10)]
    assert report(bag([description(ROBOT), *slow]))["findings"] == []
    frozen = [joints(t, stamp=START, hinge=0) for t in times(10)]
    (finding,) = report(bag([description(ROBOT), *frozen]))["findings"]
    assert "frozen" in finding["message"]


def test_silence_on_every_topic_is_a_gap_and_on_one_a_fault(bag, report):
    def imu(seconds):
        return [sensor("/imu", "Imu", "base", t) for t in seconds]

    broken = [t for t in times(12) if not 4 < t < 9]
    hinge = [description(ROBOT), *(joints(t, hinge=0) for t in broken)]
    result = report(bag([*hinge, *imu(broken)]))
    assert result["findings"] == [] and "up to 5.0 s from 4 s on" in unchecked(result)
    assert "stale" in report(bag([*hinge, *imu(times(12))]))["findings"][0]["message"]


def test_a_namespace_is_followed(bag, cli, report):
    robots = [description(ROBOT, f"/{name}/robot_description") for name in ("a", "b")]
    moves = [
        joints(t, topic=f"/{n}/joint_states", hinge=q)
        for t in times(3)
        for n, q in (("a", 0), ("b", 2))
    ]
    path = bag([*robots, *moves])
    assert "choose one of" in cli("check", "--bag", path)[2]
    assert [report(path, "--topic", f"/{n}/robot_description")["status"] for n in "ab"] == [0, 1]


@pytest.mark.parametrize("form", ["text", "concise", "sarif", "junit", "github", "html"])
def test_every_format_shows_it(bag, cli, form):
    down = xyz((0, 0, -9.8))
    imu = [sensor("/imu", "Imu", "base", t, linear_acceleration=down) for t in times(5)]
    out = cli("check", "--bag", bag([description(ROBOT), *imu]), "--format", form)[1]
    assert "live-sensors" in out and ("upward acceleration at rest" in out) == (form == "html")


@pytest.mark.parametrize("name", ["a.mcap", "a.db3", "a.bag", "a.txt", "metadata.yaml"])
@pytest.mark.parametrize("content", ["", "nonsense " * 100], ids=["empty", "nonsense"])
def test_what_is_no_bag_is_named(bag, cli, write, name, content):
    status, _, err = cli("check", "--bag", write(name, content))
    assert status == 2 and "cannot read the recording" in err


def test_wrong_use_is_named(bag, cli):
    path = bag(OVERSHOOT)
    assert "holds no /robot_description" in cli("check", "--bag", path)[2]
    assert "no such file" in cli("check", "--bag", path / "absent")[2]
    assert "'hold'" in cli("check", "--bag", path, "--bag-param", "holt:=1")[2]
    assert "must be a number" in cli("check", "--bag", path, "--bag-param", "hold:=x")[2]


def test_renamed_files_are_whole_but_a_missing_one_is_told(bag, report):
    folder = bag([description(ROBOT), *OVERSHOOT])
    (file,) = folder.glob("*.mcap")
    file.rename(folder / "demo_0.mcap")
    assert report(folder)["findings"] and "truncated" not in unchecked(report(folder))
    metadata = yaml.safe_load((folder / "metadata.yaml").read_text())
    metadata["rosbag2_bagfile_information"]["relative_file_paths"].append("demo_1.mcap")
    (folder / "metadata.yaml").write_text(yaml.safe_dump(metadata))
    assert "truncated" in unchecked(report(folder))


def test_a_recording_of_scans_alone_has_its_length(bag, report):
    scans = [sensor("/scan", "LaserScan", "base", t) for t in times(5)]
    assert report(bag([description(ROBOT), *scans]))["recording"]["seconds"] == pytest.approx(4.9)


def test_joints_with_another_prefix_are_one_finding(bag, report):
    parts = (
        f'<link name="{name}"/><joint name="{name}" type="continuous">'
        f'<parent link="base"/><child link="{name}"/></joint>'
        for name in ("koala_axis1", "koala_axis2", "koala_finger_axis1")
    )
    robot = f'<robot name="r"><link name="base"/>{"".join(parts)}</robot>'
    result = report(bag([description(robot), joints(0, fer_axis1=0, fer_axis2=0)]))
    (message,) = [finding["message"] for finding in result["findings"]]
    assert "the nearest is 'koala_axis1'" in message and "Also not in it: 'fer_axis2'" in message


def received(entry, time):
    return entry[0], START + time, *entry[2:]


def from_laptop(seconds, ahead=0):
    """A localisation node that runs beside the recorder."""
    return [received(transform("map", "odom", t + ahead), t) for t in times(seconds)]


@pytest.mark.parametrize("scan_is_late, findings", [(0, 0), (20, 1)])
def test_the_robots_own_transforms_give_the_clock(bag, report, scan_is_late, findings):
    odometry = [transform("odom", "base", t) for t in times(8)[30:]]
    scan = sensor("/scan", "LaserScan", "base", 2, stamp=START + 2 - scan_is_late)
    result = report(bag([description(ROBOT), *from_laptop(8, ahead=-60), *odometry, scan]))
    assert len(result["findings"]) == findings
    assert all("20.0 s behind the robot's clock" in each["message"] for each in result["findings"])


@pytest.mark.parametrize(
    "make", [lambda t: transform("odom", "base", t), lambda t: joints(t, hinge=0)]
)
def test_messages_that_reach_the_recorder_late_have_not_stopped(bag, report, make):
    def check(sent):
        late = [received(make(t), 6 + t / 1000 if 2 < t <= 6 else t) for t in sent]
        return report(bag([description(ROBOT), *from_laptop(20), *late]))

    result = check(times(20))
    assert result["findings"] == [] and "up to 4.0 s late" in unchecked(result)
    (stop,) = check([t for t in times(20) if not 11 < t < 15])["findings"]
    assert "seen from 13 s" in stop["message"]


def test_silence_of_all_who_publish_on_tf_is_a_gap(bag, report):
    every = [*from_laptop(10), *(transform("odom", "base", t + 0.05) for t in times(10))]
    kept = [entry for entry in every if not 3 < entry[1] - START < 7]
    result = report(bag([description(ROBOT), *kept]))
    assert result["findings"] == [] and "1 gap in the recording" in unchecked(result)
