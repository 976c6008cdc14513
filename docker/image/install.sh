#!/bin/sh
# Fills /opt/traindock from the checkout at /source. The Dockerfile runs one step of it for each layer.
set -eu

venv=/opt/traindock
packages() { echo "$venv"/lib/python3*/site-packages; }
install() { "$venv/bin/python" -m pip install --no-cache-dir --disable-pip-version-check "$@"; }

# For a network that inspects TLS.
if [ -s /run/secrets/ca-bundle ]; then export PIP_CERT=/run/secrets/ca-bundle; fi

# A variant's constraints, its extra, and PyTorch's name for its build. pip's own torch is the CUDA build.
case ${VARIANT:-cpu} in
    cpu) pins=torch extra=deploy build=cpu ;;
    cuda) pins=torch extra=deploy build= ;;
    xpu) pins=torch extra=deploy build=xpu ;;
    ipex) pins=ipex extra=ipex build=cpu ;;
    directml) pins=directml extra=directml build=cpu ;;
    *) echo "VARIANT is '$VARIANT'. Allowed: cpu, cuda, xpu, ipex, directml." >&2 && exit 2 ;;
esac
pins=/source/constraints/$pins.txt
case ${VARIANT:-cpu}-$(uname -m) in
    cpu-* | cuda-* | *-x86_64) ;;
    *) echo "VARIANT $VARIANT has packages only for x86-64. Take cpu, or add --platform linux/amd64." >&2 && exit 2 ;;
esac

step_api() {
    make_environment
    install --constraint "$pins" --group /source/pyproject.toml:api
    install --no-deps /source
    "$venv/bin/python" -m pip uninstall --yes pip setuptools alembic sqlalchemy # only Optuna's own storage needs the last two
    # The API predicts on the CPU, from OpenVINO's own format or through ONNX Runtime's Python module.
    cd "$(packages)"
    # Wheels differ by architecture, so a file that is missing is no error.
    rm -rf openvino/include openvino/libs/cache.json onnxruntime/capi/libonnxruntime.so.*
    find openvino/libs \( -name '*_gpu_*' -o -name '*npu*' -o -name '*_frontend.*' ! -name '*_ir_*' \) -delete
    rm -rf pyarrow/include pyarrow/*flight* # it only reads Parquet files
    find numpy pyarrow scipy -type d -name tests -prune -exec rm -r {} +
}

step_torch() {
    if [ "$VARIANT" = xpu ]; then install_intels_driver; fi
    make_environment
    case $TORCH_INDEX in
        auto) index=${build:+https://download.pytorch.org/whl/$build} ;;
        pip) index= ;;
        *) index=$TORCH_INDEX ;;
    esac
    # Only these two are pinned here, as PyTorch's indexes hold few versions of the rest. The next step pins those.
    grep -E '^(torch|torchvision)==' "$pins" >/tmp/torch.txt
    install ${index:+--index-url "$index"} --requirement /tmp/torch.txt
    rm /tmp/torch.txt
}

step_worker() {
    install --constraint "$pins" "/source[$extra]"
}

make_environment() {
    python3 -m venv $venv
    install --upgrade 'pip>=25.1' # Debian's has no --group, and refuses some wheels of PyTorch's indexes by their names
}

install_intels_driver() {
    if ! grep -q '^ID=ubuntu' /etc/os-release; then
        echo "Intel's GPU driver is packaged for Ubuntu. Add --build-arg BASE=ubuntu:24.04." >&2 && exit 2
    fi
    export DEBIAN_FRONTEND=noninteractive
    apt-get update
    apt-get install --yes --no-install-recommends gpg-agent software-properties-common
    add-apt-repository --yes ppa:kobuk-team/intel-graphics
    apt-get install --yes --no-install-recommends intel-opencl-icd libze-intel-gpu1 libze1
    apt-get purge --yes --auto-remove gpg-agent software-properties-common
    apt-get clean && rm -rf /var/lib/apt/lists/*
}

"step_$1"
