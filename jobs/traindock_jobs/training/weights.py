"""Finding a backbone's pretrained weights: in the operator's folder, or else from the Hugging Face hub."""

import logging
from contextlib import suppress
from pathlib import Path

from huggingface_hub import hf_hub_download

from traindock_core.backbones import Backbone
from traindock_core.errors import TraindockError

log = logging.getLogger(__name__)

FILE = "model.safetensors"


def find_weights(backbone: Backbone, folder: Path | None) -> Path | None:
    if backbone.weights is None:
        return None
    repository = str(backbone.hub_repository)
    by_hand = f"{FILE} from https://huggingface.co/{repository}"
    if folder is not None:
        path = folder / backbone.weights / FILE
        if not path.is_file():
            message = f"TRAINDOCK_WEIGHTS_DIR is set, but {path} does not exist. Put {by_hand} there."
            raise TraindockError("weights_unavailable", message)
        return path
    with suppress(OSError):  # once they are here, no job needs the network
        return Path(hf_hub_download(repository, FILE, local_files_only=True))
    log.info("Downloading %s (about %d MB).", repository, backbone.download_bytes / 1e6)
    try:
        return Path(hf_hub_download(repository, FILE))
    except Exception as error:  # the hub's client passes on its HTTP library's errors
        raise TraindockError(
            "weights_unavailable",
            f"Could not download {repository} ({type(error).__name__}). On a machine with no internet, set "
            f"TRAINDOCK_WEIGHTS_DIR and put {by_hand} in its subfolder {backbone.weights}.",
        ) from error
