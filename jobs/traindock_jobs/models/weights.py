"""Find a backbone's pretrained weights, in the operator's folder or else on the Hugging Face hub."""

import hashlib
import logging
import os
import ssl
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from huggingface_hub import constants, get_token, hf_hub_download

from traindock_core.errors import TraindockError, is_disk_full
from traindock_core.host.loopback import is_loopback
from traindock_core.planning.backbones import Backbone

log = logging.getLogger(__name__)

FILE = "model.safetensors"


def find_weights(backbone: Backbone, folder: Path | None) -> Path | None:
    """Return the backbone's weights file, downloading it if needed, or None if the backbone has no weights."""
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
    _exempt_loopback_hub_from_proxies()
    with suppress(OSError):  # once they are here, no job needs the network
        return Path(hf_hub_download(repository, FILE, local_files_only=True))
    log.info("Downloading %s (about %d MB).", repository, backbone.download_bytes / 1e6)
    try:
        return Path(hf_hub_download(repository, FILE))
    except Exception as error:  # the hub's client passes on its HTTP library's errors
        raise TraindockError(
            "weights_unavailable",
            f"Could not download {repository}. {_explain(error, backbone.download_bytes)} "
            f"Or set TRAINDOCK_WEIGHTS_DIR, and put {by_hand} in its subfolder {backbone.weights}.",
        ) from error


def _exempt_loopback_hub_from_proxies() -> None:
    """Add a hub on this machine to `no_proxy`, which every version of the hub's client reads."""
    if is_loopback(constants.ENDPOINT) and _proxy_variable():
        hosts = getproxies().get("no"), urlsplit(constants.ENDPOINT).hostname
        os.environ["no_proxy"] = ",".join(filter(None, hosts))


def _proxy_variable() -> str | None:
    """Return the name of the variable that sends the hub's requests to a proxy. Its value may hold a password."""
    hub, proxies = urlsplit(constants.ENDPOINT), getproxies()
    if proxy_bypass(hub.netloc.rpartition("@")[2]) or proxy_bypass(hub.hostname or ""):
        return None
    return next((f"{scheme}_proxy" for scheme in (hub.scheme, "all") if scheme in proxies), None)


def _explain(error: BaseException, size: int) -> str:
    """Return the cause of a failed download, and how to fix it."""
    causes = [error]
    while (cause := causes[-1].__cause__ or causes[-1].__context__) and cause not in causes:
        causes.append(cause)
    # Versions of the hub's client use three different HTTP libraries, whose errors share only their names.
    kinds = {kind.__name__ for cause in causes for kind in type(cause).__mro__}
    text = " ".join(map(str, causes))
    hub, cache = urlsplit(constants.ENDPOINT).netloc.rpartition("@")[2], constants.HF_HUB_CACHE

    if constants.HF_HUB_OFFLINE:
        return "Downloads are turned off. Unset HF_HUB_OFFLINE and TRANSFORMERS_OFFLINE on the worker."
    if any(map(is_disk_full, causes)) or "No space left on device" in text:  # Xet's errors have only text
        return f"The disk that holds {cache} is full. Free {size / 1e6:.0f} MB, or set HF_HOME to another disk."
    for cause in causes:
        if status := getattr(getattr(cause, "response", None), "status_code", None):
            return _explain_status(hub, status, is_gated="GatedRepoError" in kinds)
        if isinstance(cause, OSError) and cause.filename:
            return f"Cannot use {cause.filename}: {cause.strerror}. Set HF_HOME to a folder that the worker can write."
    if "SOCKS" in text and kinds & {"ImportError", "InvalidSchema"}:
        package = "socksio" if "socksio" in text else "PySocks"
        return f"A SOCKS proxy is set, which needs one more package on the worker: `pip install {package}`."
    if any(isinstance(cause, ssl.SSLCertVerificationError) for cause in causes):
        return (
            f"The certificate of {hub} is not trusted ({getattr(causes[-1], 'verify_message', causes[-1])}). "
            "If your network inspects TLS, set SSL_CERT_FILE on the worker to a file with its authority's certificate."
        )
    if "FileMetadataError" in kinds:
        return f"The answer from {hub} is not a model hub's. Check HF_ENDPOINT, and any firewall or sign-in page."
    if "UnsupportedProtocol" in kinds or not hub:
        return "HF_ENDPOINT is not a URL. Write it as https://HOST."
    if "proxy URL" in text:
        return "A proxy variable is not a proxy's URL. Write it as http://HOST:PORT."
    if kinds & {"TransportError", "ConnectionError", "Timeout"}:
        if variable := _proxy_variable():
            return (
                f"The proxy in {variable} did not reach {hub} ({causes[-1]}). "
                "Check the proxy's address and password, or add the hub to no_proxy."
            )
        return (
            f"The connection to {hub} failed ({causes[-1]}). "
            "Check the worker's network, and set https_proxy if it needs a proxy to reach the internet."
        )
    return f"The hub's client failed with {type(error).__name__} ({causes[-1]}). Submit the job again."


def _explain_status(hub: str, status: int, *, is_gated: bool) -> str:
    answered = f"{hub} answered {status}"
    if is_gated:
        return f"{answered}: the model is gated. Accept its terms on the hub, and set HF_TOKEN on the worker."
    if status == 401 and get_token():
        source = "HF_TOKEN" if os.environ.get("HF_TOKEN") else constants.HF_TOKEN_PATH
        return f"{answered}: it refused the token in {source}. Renew it, or remove it, as these weights are public."
    if status in (401, 403):
        return f"{answered}: access is refused. Set HF_TOKEN to a token with access, or have the firewall allow it."
    if status == 404:
        return f"{answered}: it does not have this model. If HF_ENDPOINT names a mirror, add the model to it."
    if status == 407:
        return f"The proxy answered {status}: it needs a password. Write its URL as http://USER:PASSWORD@HOST:PORT."
    if status == 429:
        return f"{answered}: too many requests. Submit the job again later, or set HF_TOKEN for a higher limit."
    if status >= 500:
        through = f", or the proxy in {variable}," if (variable := _proxy_variable()) else ""
        return f"{answered}: the hub{through} is failing. Submit the job again later."
    return f"{answered}. Check HF_ENDPOINT."


def weights_checksum(path: Path | None) -> str | None:
    """Return the SHA-256 of a file of weights, or None for a network that has none."""
    if path is None:
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
