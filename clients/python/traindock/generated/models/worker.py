from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ...showable import Showable

if TYPE_CHECKING:
    from ..models.device import Device
    from ..models.speed import Speed
    from ..models.worker_inference_devices import WorkerInferenceDevices


T = TypeVar("T", bound="Worker")


@_attrs_define(repr=False)
class Worker(Showable):
    """
    Attributes:
        name (str):
        host (str):
        device (Device):
        runtimes (list[str]):
        inference_devices (WorkerInferenceDevices): OpenVINO's, with their full names.
        speed (Speed):
        busy (bool):
        job (None | str): The job that it has in hand, if that is of your project.
        queue (list[str]): The next 20 of your queued jobs that it could take.
        started_at (datetime.datetime):
        queue_length (int): How many of your queued jobs it could take.
    """

    name: str
    host: str
    device: Device
    runtimes: list[str]
    inference_devices: WorkerInferenceDevices
    speed: Speed
    busy: bool
    job: None | str
    queue: list[str]
    started_at: datetime.datetime
    queue_length: int

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        host = self.host

        device = self.device.to_dict()

        runtimes = self.runtimes

        inference_devices = self.inference_devices.to_dict()

        speed = self.speed.to_dict()

        busy = self.busy

        job: None | str
        job = self.job

        queue = self.queue

        started_at = self.started_at.isoformat()

        queue_length = self.queue_length

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
                "host": host,
                "device": device,
                "runtimes": runtimes,
                "inference_devices": inference_devices,
                "speed": speed,
                "busy": busy,
                "job": job,
                "queue": queue,
                "started_at": started_at,
                "queue_length": queue_length,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.device import Device  # noqa: PLC0415
        from ..models.speed import Speed  # noqa: PLC0415
        from ..models.worker_inference_devices import WorkerInferenceDevices  # noqa: PLC0415

        d = dict(src_dict)
        name = d.pop("name")

        host = d.pop("host")

        device = Device.from_dict(d.pop("device"))

        runtimes = cast(list[str], d.pop("runtimes"))

        inference_devices = WorkerInferenceDevices.from_dict(d.pop("inference_devices"))

        speed = Speed.from_dict(d.pop("speed"))

        busy = d.pop("busy")

        def _parse_job(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        job = _parse_job(d.pop("job"))

        queue = cast(list[str], d.pop("queue"))

        started_at = datetime.datetime.fromisoformat(d.pop("started_at"))

        queue_length = d.pop("queue_length")

        worker = cls(
            name=name,
            host=host,
            device=device,
            runtimes=runtimes,
            inference_devices=inference_devices,
            speed=speed,
            busy=busy,
            job=job,
            queue=queue,
            started_at=started_at,
            queue_length=queue_length,
        )

        return worker
