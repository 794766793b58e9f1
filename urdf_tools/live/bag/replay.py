"""The checks of `state_checker`, run over a recording."""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from operator import itemgetter
from typing import Any

from urdf_tools.analysis.subject import Subject
from urdf_tools.finding import NotChecked
from urdf_tools.live import messages
from urdf_tools.live.bag.clock import RecordedClock
from urdf_tools.live.bag.delays import Delays
from urdf_tools.live.bag.joint_decoder import JOINT_STATE
from urdf_tools.live.bag.reader import TF_TYPES, Bag
from urdf_tools.live.bag.sightings import Sightings
from urdf_tools.live.expectations import expectations_of
from urdf_tools.live.measurement_watch import MeasurementWatch
from urdf_tools.live.robot_watch import RobotWatch
from urdf_tools.live.state_parameters import StateParameters
from urdf_tools.live.status import Level, Status, listing
from urdf_tools.live.tolerances import Instant
from urdf_tools.live.topics import TopicChoice
from urdf_tools.recording import Observation, RecordedRun
from urdf_tools.wording import count

_STATUS_SECONDS = 1.0
_FIRST_TRANSFORMS = 1000  # messages, which show who publishes on /tf
_NO_TORQUE = 5  # times the effort limit: no motor gives that


def replay(
    bag: Bag,
    subject: Subject,
    parameters: StateParameters,
    namespace: str = "/",
    on_progress: Callable[[float], None] = lambda seconds: None,
) -> RecordedRun:
    return _Replay(bag, subject, parameters, namespace).run(on_progress)


class _Replay:
    def __init__(
        self, bag: Bag, subject: Subject, parameters: StateParameters, namespace: str
    ) -> None:
        self._bag, self._prefix = bag, parameters.frame_prefix
        types = {name: topic.type for name, topic in bag.topics.items()}
        choice = TopicChoice(namespace, parameters.topics, parameters.ignore_topics)
        self._streams = choice.streams(types)
        self._joints = self._topic("joint_states", namespace, JOINT_STATE)
        self._tf = self._topic("tf", namespace, *TF_TYPES)
        self._static = self._topic("tf_static", namespace, *TF_TYPES)
        self._clock_topic = self._topic("clock", "/", "rosgraph_msgs/msg/Clock")
        self._tolerances = tolerances = replace(parameters.tolerances, hold=0)
        self._clock = RecordedClock(bool(self._clock_topic), tolerances.stamp_tolerance)
        self._expected = expectations_of(subject)
        self._scope = parameters.frame_prefix, parameters.ignore_joints
        self._watch = RobotWatch(self._expected.skeleton, tolerances, Instant(0, 0), *self._scope)
        self._measured = MeasurementWatch(self._expected, tolerances, *self._scope)
        self._sightings = Sightings()
        streamed = [topic for topic, stream in self._streams.items() if not stream.is_read_once]
        self._followed = {self._joints, self._tf, self._clock_topic, *streamed} - {""}
        leading = self._leading_frames()
        links = {self._prefix.removeprefix("/") + link for link in self._expected.skeleton.links}
        # The robot's own frames come first: `map` often comes from another computer.
        self._clock_frame = min(leading, key=lambda f: f.removeprefix("/") not in links, default="")
        self._has_several_sources = len(self._followed) > 1 or len(leading) > 1
        self._delays = Delays(tolerances.stale_timeout)
        self._reports_current = False
        self._early: list[tuple[str, float, Any]] = []  # headers from before the clock is known
        self._gaps: list[tuple[float, float]] = []

    def run(self, on_progress: Callable[[float], None]) -> RecordedRun:
        clock, due, pause = self._clock, _STATUS_SECONDS, self._tolerances.stale_timeout / 2
        for topic, time, message in self._messages():
            if (silence := clock.silence_before(time)) > pause:
                self._skip_gap(silence, pause)
            if (steady := clock.advance(time)) >= due:
                self._ask(clock.now())
                on_progress(clock.elapsed)
                due = steady + _STATUS_SECONDS
            self._observe(topic, time, message)
        now = clock.now()
        statuses = self._ask(now, is_final=True)
        observations = self._observations()
        faulty = {observation.status for observation in observations}
        comparisons = self._measured.comparisons()
        start = now.ros - self._clock.elapsed
        return RecordedRun(
            str(self._bag.path),
            self._seconds,
            observations,
            tuple(
                f"{name}: {status.message}"
                for name, status in statuses.items()
                if name not in faulty and status.level is Level.OK
                if not status.message.startswith("not checked")
            ),
            tuple(self._not_checked(statuses)),
            tuple(c._replace(times=[time - start for time in c.times]) for c in comparisons),
        )

    @property
    def _seconds(self) -> float:
        """Where only first headers are read, the clock does not run to the end."""
        return self._clock.elapsed if self._followed else self._bag.seconds

    def _observations(self) -> tuple[Observation, ...]:
        every = list(self._sightings.observations(self._prefix))
        joints = self._expected.skeleton.joints
        over = [each for each in every if each.kind == "effort-limit" and each.part in joints]
        self._reports_current = sum(o.size > _NO_TORQUE * joints[o.part].effort for o in over) > 1
        return _with_one_unknown_joint(
            [each for each in every if not (self._reports_current and each in over)]
        )

    def _topic(self, name: str, namespace: str, *types: str) -> str:
        """In the namespace, else at the top, else the only one that ends so."""
        typed = [topic for topic, each in self._bag.topics.items() if each.type in types]
        alike = [topic for topic in typed if topic.endswith(name)]
        usual = (f"{namespace.rstrip('/')}/{name}", f"/{name}", *(alike if len(alike) == 1 else ()))
        return next((topic for topic in usual if topic in typed), "")

    def _leading_frames(self) -> list[str]:
        """The first child of a message on /tf tells its publishers apart."""
        first = islice(self._bag.messages({self._tf}), _FIRST_TRANSFORMS) if self._tf else ()
        frames = (each.child_frame_id for _, _, sent in first for each in sent.transforms[:1])
        found = list(dict.fromkeys(frames))
        self._bag.unreadable.pop(self._tf, None)  # They will be read again.
        return found

    def _messages(self) -> Iterator[tuple[str, float, Any]]:
        once = [topic for topic, stream in self._streams.items() if stream.is_read_once]
        headers = sorted(filter(None, map(self._bag.first, once)), key=itemgetter(1))
        rest = self._bag.messages(self._followed | {self._static} - {""})
        return heapq.merge(rest, headers, key=itemgetter(1))

    def _skip_gap(self, silence: float, kept: float) -> None:
        """When several sources all fall silent, the robot was off or the recorder had lost it."""
        if self._has_several_sources:
            self._clock.skip(silence - kept)
            if silence > self._tolerances.stale_timeout:
                self._gaps.append((self._clock.elapsed, silence))

    def _observe(self, topic: str, time: float, message: Any) -> None:
        clock = self._clock
        if topic == self._joints:
            source = topic, *message.names[:1]
            clock.follow(source, message.stamp, time)
            self._delays.observe(source, message.stamp, time)
            now = clock.now()
            self._watch.observe_joints(message, now)
            self._measured.observe_joints(message, now)
        elif topic == self._clock_topic:
            clock.set(messages.seconds(message.clock))
        elif topic in self._streams:
            is_once, stamp = self._streams[topic].is_read_once, messages.stamp_of(message)
            self._delays.observe(topic, stamp, time)
            if not (self._joints or self._tf or (is_once and self._followed)):
                clock.follow(topic, stamp, time)
            if clock.is_known or not is_once:
                self._observe_stream(topic, time, message)
            else:
                self._early.append((topic, time, message))
        else:
            stamped, is_static = list(messages.stamped_transforms(message)), topic == self._static
            if stamped and not is_static:
                stamp, frame = stamped[0][0], stamped[0][1].child
                self._delays.observe((topic, frame), stamp, time)
                if frame == self._clock_frame and not self._joints:
                    clock.follow(frame, stamp, time)
            self._watch.observe_transforms(stamped, clock.now(), is_static)
            self._measured.observe_transforms(stamped, clock.now(), is_static)

    def _observe_stream(self, topic: str, time: float, message: Any) -> None:
        self._measured.observe(topic, self._streams[topic], message, self._clock.then(time))

    def _ask(self, now: Instant, is_final: bool = False) -> dict[str, Status]:
        while self._early and (is_final or self._clock.is_known):
            self._observe_stream(*self._early.pop())
        without_tf = None if self._static else "/tf_static was not recorded"
        statuses = {
            "sensors": self._measured.sensors.status(now, without_tf),
            "odometry": self._measured.odometry.status(now, is_final=is_final),
            "efforts": self._measured.efforts.status(now, is_final),
        }
        if self._joints:
            publishers = self._bag.topics[self._joints].publishers
            statuses["joint states"] = self._watch.joints.status(now, publishers)
        if self._tf or self._static:
            status = self._watch.transforms.status(now)
            if not (self._tf and self._static):
                seen = tuple(problem for problem in status.problems if problem.kind != "no-frame")
                status = replace(status, problems=seen)
            statuses["transforms"] = status
        delay = self._delays.take()
        for name, status in statuses.items():
            self._sightings.add(name, status, self._clock.elapsed, delay)
        return statuses

    def _not_checked(self, statuses: dict[str, Status]) -> Iterator[NotChecked]:
        bag = self._bag
        if bag.is_cut:
            why = "the file is truncated or damaged there"
            yield NotChecked(f"the recording after {self._seconds:.1f} s", why)
        if self._gaps:
            start, longest = max(self._gaps, key=itemgetter(1))
            why = f"every topic is silent, for up to {longest:.1f} s from {start:.0f} s on"
            yield NotChecked(f"{count(len(self._gaps), 'gap')} in the recording", why)
        if delay := self._sightings.longest_delay:
            why = f"some were stamped in time, but reached the recorder up to {delay:.1f} s late"
            yield NotChecked("whether messages came in time", why)
        if self._reports_current:
            why = "several efforts are far beyond them, so the driver seems to report current"
            yield NotChecked("the effort limits", why)
        for topic, amount in bag.unreadable.items():
            yield NotChecked(f"{count(amount, 'message')} on '{topic}'", "they cannot be decoded")
        if not self._joints:
            others = [name for name, each in bag.topics.items() if each.type.endswith("JointState")]
            hint = f", only {listing(others)}: name the namespace with --topic" * bool(others)
            yield NotChecked("joint states", f"joint_states was not recorded{hint}")
        if missing := [n for n, t in (("/tf", self._tf), ("/tf_static", self._static)) if not t]:
            what = "transforms" if len(missing) == 2 else "whether every link has a frame"
            yield NotChecked(what, f"the recording has no {' or '.join(missing)}")
        if abs(self._clock.offset) > self._tolerances.stamp_tolerance:
            why = f"they differ by {abs(self._clock.offset):.1f} s, so the stamps' clock was used"
            yield NotChecked("the stamps against the recorder's clock", why)
        for status in statuses.values():
            yield from (NotChecked(*entry) for entry in status.not_checked)


def _with_one_unknown_joint(every: list[Observation]) -> tuple[Observation, ...]:
    """Several have one cause: another prefix, or a part that is not described."""
    unknown = [each for each in every if each.kind == "unknown-joint"]
    if len(unknown) < 2:
        return tuple(every)
    first, *others = unknown
    also = listing([each.part for each in others])
    merged = first._replace(message=f"{first.message}. Also not in it: {also}")
    return tuple(merged if each is first else each for each in every if each not in others)
