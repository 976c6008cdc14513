# From the repository's root:
#   docker build -f docker/Dockerfile --target api .
#   docker build -f docker/Dockerfile --target worker --build-arg VARIANT=cuda .

# Debian 12 has Python 3.11, the only one that torch-directml supports on Linux.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS python
# The base image's release pins these, and a version named here would soon leave its archive.
# hadolint ignore=DL3008
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        ca-certificates python3 python3-venv socat tini \
    && apt-get clean && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /data traindock \
    && install --directory --owner traindock --group traindock /data
COPY docker/image/healthy.py /usr/local/lib/healthy.py
# Workers that share the volume find each other's device locks there, and take turns.
ENV PATH=/opt/traindock/bin:$PATH \
    HF_HOME=/data/huggingface \
    TRAINDOCK_DATA_DIR=/data \
    TRAINDOCK_LOCK_DIR=/data/locks \
    TRAINDOCK_HEALTH_FILE=/tmp/traindock-health
LABEL org.opencontainers.image.title=Traindock org.opencontainers.image.licenses=Apache-2.0
WORKDIR /data
ENTRYPOINT ["tini", "--"]

# The API and the keeper. It has no torch.
FROM python AS api
RUN --mount=type=bind,target=/source --mount=type=secret,id=ca-bundle \
    sh /source/docker/image/install.sh api
USER 10001:10001
VOLUME /data
EXPOSE 8722
HEALTHCHECK --interval=10s --start-period=30s CMD ["python", "-I", "/usr/local/lib/healthy.py"]
CMD ["traindock-server", "api", "--host", "0.0.0.0"]

FROM python AS worker
# cpu, cuda, xpu, ipex or directml. xpu needs BASE=ubuntu:24.04, for Intel's driver.
ARG VARIANT=cpu
# Where torch comes from: auto is the variant's own index, and pip is the one that pip uses for the rest.
ARG TORCH_INDEX=auto
# In a layer of its own, so that a change to Traindock does not download it again.
RUN --mount=type=bind,source=docker/image,target=/source/docker/image \
    --mount=type=bind,source=constraints,target=/source/constraints \
    --mount=type=secret,id=ca-bundle \
    sh /source/docker/image/install.sh torch
RUN --mount=type=bind,target=/source --mount=type=secret,id=ca-bundle \
    sh /source/docker/image/install.sh worker
# GKE mounts NVIDIA's driver here, and leaves it to the image to look there.
ENV LD_LIBRARY_PATH=/usr/local/nvidia/lib64 PATH=$PATH:/usr/local/nvidia/bin
USER 10001:10001
VOLUME /data
HEALTHCHECK --interval=10s --start-period=180s CMD ["python", "-I", "/usr/local/lib/healthy.py"]
CMD ["traindock-worker"]
