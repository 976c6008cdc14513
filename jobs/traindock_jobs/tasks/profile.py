from traindock_core.child_main import Send
from traindock_core.entities import PROFILE, Result
from traindock_core.orders import JobOrder, Outcome
from traindock_core.spec import ProfileSpec

from ..deploy.openvino_models import read_model
from ..deploy.profiling import profile
from ..deploy.sweeping import Subject
from .deploying import desk_for


def run(order: JobOrder, send: Send) -> Outcome:
    spec = order.job.spec
    assert isinstance(spec, ProfileSpec)
    model = order.models[spec.model]
    with desk_for(order, send) as desk:
        graph = read_model(desk.files_of(model) / model.main_file)
        subject = Subject(
            model=graph,
            precision=model.precision,
            how=model.preprocessing,
            device=spec.inference_device,
            threads=desk.threads,
        )
        found = profile(subject, spec, desk.monitor)
        desk.space.write_json(PROFILE, found)
        return Outcome(result=Result(profile=found.summary), files=desk.space.store([PROFILE]))
