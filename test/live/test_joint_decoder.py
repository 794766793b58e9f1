"""Joint states that are read from known places, against the library's decoding of each."""

import itertools
import random
from functools import partial

import numpy as np
import pytest

from urdf_tools.live.bag.joint_decoder import JOINT_STATE, JointDecoder
from urdf_tools.live.messages import joint_message

typesys = pytest.importorskip("rosbags.typesys", reason="rosbags is not installed")


@pytest.fixture(scope="module", params=["little-endian", "big-endian", "ros1"])
def wire(request):
    """How to write a message, how the library reads one, and whether that is ROS 1."""
    is_ros1 = request.param == "ros1"
    store = typesys.get_typestore(typesys.Stores["ROS1_NOETIC" if is_ros1 else "ROS2_JAZZY"])
    cdr = partial(store.serialize_cdr, little_endian=request.param == "little-endian")
    dice, types = random.Random(0), store.types

    def write(names, counts, frame=""):
        stamp = types["builtin_interfaces/msg/Time"](dice.randrange(2**31), dice.randrange(10**9))
        header = types["std_msgs/msg/Header"](*[dice.randrange(99)][:is_ros1], stamp, frame)
        arrays = (np.array([dice.uniform(-9, 9) for _ in range(count)]) for count in counts)
        message = types[JOINT_STATE](header, names, *arrays)
        return bytes((store.serialize_ros1 if is_ros1 else cdr)(message, JOINT_STATE))

    return write, store.deserialize_ros1 if is_ros1 else store.deserialize_cdr, is_ros1


def outcome(decode, data):
    try:
        names, *arrays, stamp, _ = decode(data)
    except Exception as error:
        return type(error)
    return names, repr([list(each) for each in arrays]), stamp


def test_every_shape_of_message_reads_as_the_library_reads_it(wire):
    write, library, is_ros1 = wire
    decoder = JointDecoder(library, is_ros1)
    # Many of these have the same size, and they need every amount of padding.
    lists = [[], [""], ["a", "b"], ["b", "a"], ["knée", "hip"], ["elbow", "wrist_1"]]
    counts = itertools.product((0, 1, 2), repeat=3)
    for shape in itertools.product(lists, counts, ("", "base")):
        for data in (write(*shape), write(*shape)):
            names, *arrays, stamp, _ = decoder.decode(data)
            assert (names, *map(list, arrays), stamp, None) == joint_message(
                library(data, JOINT_STATE)
            )


def test_a_damaged_message_is_not_taken_for_the_one_before(wire):
    write, library, is_ros1 = wire
    decoder, data = JointDecoder(library, is_ros1), write(["hip", "knee"], (2, 0, 2))
    for at in range(len(data)):
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 0x81]) + data[at + 1 :]):
            decoder.decode(data)
            expected = outcome(lambda each: joint_message(library(each, JOINT_STATE)), damaged)
            assert outcome(decoder.decode, damaged) == expected


def test_the_library_decodes_one_message_of_each_driver(wire):
    write, library, is_ros1 = wire
    calls = []
    decoder = JointDecoder(lambda *given: calls.append(given) or library(*given), is_ros1)
    for name in ["arm_l", "arm_r", "gripper"] * 5:
        assert decoder.decode(write([name], (1, 1, 0))).names == [name]
    assert len(calls) == 3
