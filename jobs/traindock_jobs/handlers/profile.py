"""Run a profile job: measure a model's throughput and latency with OpenVINO."""

from traindock_core.entities import PROFILE
from traindock_core.kinds.profile import ProfileResult, ProfileSpec
from traindock_core.process.handlers import JobOrder, Outcome
from traindock_core.process.messages import Send

from ..deploy.profiling import profile
from ..deploy.throughput_grid import ProfileTarget
from ..exports.openvino import read_model
from .deploy_context import deploy_context


def run(spec: ProfileSpec, order: JobOrder, send: Send) -> Outcome:
    """Profile the model on the spec's inference device, and store `profile.json`."""
    model = order.models[spec.model]
    with deploy_context(spec, order, send) as context:
        graph = read_model(context.files_of(model) / model.main_file)
        target = ProfileTarget(graph, model.precision, model.preprocessing, spec.inference_device, context.threads)
        found = profile(target, spec, context.monitor, context.settings.idle_wait_seconds)
        context.space.write_json(PROFILE, found)
        return Outcome(result=ProfileResult(profile=found.summary), files=context.space.store([PROFILE]))
