"""Find a backbone's pretrained weights, in the operator's folder or else on the Hugging Face hub."""

import hashlib
import logging
import os
import re
import ssl
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from huggingface_hub import constants, hf_hub_download

from traindock_core.errors import TraindockError, is_disk_full
from traindock_core.host.loopback import is_loopback
from traindock_core.planning.backbones import Backbone

log = logging.getLogger(__name__)

FILE = "model.safetensors"

# A download shows that it advances by growing its file. By default, the hub's client holds back 10 MB, and Xet more.
constants.DOWNLOAD_CHUNK_SIZE = 1 << 16
constants.HF_HUB_DISABLE_XET = True


def find_weights(backbone: Backbone, folder: Path | None, file: str = FILE) -> Path | None:
    """Return the backbone's weights, or a file beside them, downloading it if needed. None if it has no weights."""
    if backbone.weights is None:
        return None
    repository = str(backbone.hub_repository)
    by_hand = f"{file} from https://huggingface.co/{repository}"
    if folder is not None:
        path = folder / backbone.weights / file
        if not path.is_file():
            message = f"TRAINDOCK_WEIGHTS_DIR is set, but {path} does not exist. Put {by_hand} there."
            raise TraindockError("weights_unavailable", message)
        return path
    exempt_loopback_hub_from_proxies()
    with suppress(OSError):  # once they are here, no job needs the network
        return Path(hf_hub_download(repository, file, local_files_only=True))
    if file == FILE:
        log.info("Downloading %s (about %d MB).", repository, backbone.download_bytes / 1e6)
    try:
        return Path(hf_hub_download(repository, file))
    except Exception as error:  # the hub's client passes on its HTTP library's errors
        raise TraindockError(
            "weights_unavailable",
            f"Could not download {repository}. {explain_failed_download(error)} "
            f"Or set TRAINDOCK_WEIGHTS_DIR, and put {by_hand} in its subfolder {backbone.weights}.",
        ) from error


def download_folder(backbone: Backbone) -> Path:
    """Return the folder in which the hub's client saves the backbone's weights."""
    return Path(constants.HF_HUB_CACHE, f"models--{backbone.hub_repository}".replace("/", "--"))


def exempt_loopback_hub_from_proxies() -> None:
    """Add a hub on this machine to `no_proxy`, which every version of the hub's client reads."""
    proxies, hub = getproxies(), urlsplit(constants.ENDPOINT).hostname
    if proxies and is_loopback(constants.ENDPOINT) and not proxy_bypass(hub or ""):
        os.environ["no_proxy"] = ",".join(filter(None, (proxies.get("no"), hub)))


def explain_failed_download(error: BaseException) -> str:
    """Return the first cause of a failed download in the library's own words, and what to do about it."""
    causes = [error]
    while (cause := causes[-1].__cause__ or causes[-1].__context__) and cause not in causes:
        causes.append(cause)
    if constants.HF_HUB_OFFLINE:
        return "Downloads are turned off. Unset HF_HUB_OFFLINE and TRANSFORMERS_OFFLINE on the worker."
    said = re.sub(r"//[^/\s]*@", "//", str(causes[-1]).partition("\n")[0])  # an address may hold a password
    if any(is_disk_full(one) or getattr(one, "filename", None) for one in causes) or "No space left" in said:
        mend = f"Make room in {constants.HF_HUB_CACHE}, or set HF_HOME to a folder that the worker can write."
    elif any(getattr(getattr(one, "response", None), "status_code", None) in (401, 403) for one in causes):
        mend = "Set HF_TOKEN on the worker to a valid token that has access to this model."
    elif any(isinstance(one, ssl.SSLCertVerificationError) for one in causes):
        mend = "If your network inspects TLS, set SSL_CERT_FILE on the worker to its authority's certificate."
    else:
        mend = "Check the worker's network, its proxy variables and HF_ENDPOINT, and submit the job again."
    return f"{said.rstrip('.') or type(causes[-1]).__name__}. {mend}"


def weights_checksum(path: Path | None) -> str | None:
    """Return the SHA-256 of a file of weights, or None for a network that has none."""
    if path is None:
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
