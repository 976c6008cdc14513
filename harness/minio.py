"""MinIO, for what SeaweedFS lacks: policies, versions, Object Lock, and the DeleteObjects of an older server."""

import json
import secrets
from pathlib import Path
from typing import Any

import boto3

from traindock_service.stack.programs import find_program

from .programs import MINIO
from .servers import AWS, Process, free_port, until

REGION = "eu-north-1"


class MinioServer(Process):
    def __init__(self, folder: Path) -> None:
        address = f"127.0.0.1:{free_port()}"
        self.endpoint = f"http://{address}"
        keys = AWS["AWS_ACCESS_KEY_ID"], AWS["AWS_SECRET_ACCESS_KEY"]
        env = {"MINIO_ROOT_USER": keys[0], "MINIO_ROOT_PASSWORD": keys[1], "MINIO_SITE_REGION": REGION}
        env |= {"MINIO_BROWSER": "off", "MINIO_UPDATE": "off", "HOME": str(folder)}
        command = [str(find_program(MINIO)), "server", str(folder / "objects"), "--address", address]
        super().__init__(command, folder / "minio.log", env)
        self._session = boto3.Session(*keys, region_name=REGION)
        self.s3 = self._session.client("s3", endpoint_url=self.endpoint)
        until(self.s3.list_buckets, despite=Exception)

    def new_bucket(self, *, versioned: bool = False, locked: bool = False) -> str:
        name = f"bucket-{secrets.token_hex(4)}"
        self.s3.create_bucket(Bucket=name, ObjectLockEnabledForBucket=locked)
        if locked:
            lock: Any = {
                "ObjectLockEnabled": "Enabled",
                "Rule": {"DefaultRetention": {"Mode": "COMPLIANCE", "Days": 1}},
            }
            self.s3.put_object_lock_configuration(Bucket=name, ObjectLockConfiguration=lock)
        if versioned:
            self.s3.put_bucket_versioning(Bucket=name, VersioningConfiguration={"Status": "Enabled"})
        return name

    def credentials(self, policy: object) -> dict[str, str]:
        """Return the variables for temporary credentials that have only this policy's rights."""
        sts: Any = self._session.client("sts", endpoint_url=self.endpoint)
        role = {"RoleArn": "arn:minio:iam:::role/unused", "RoleSessionName": "tests"}
        given = sts.assume_role(**role, Policy=json.dumps(policy))["Credentials"]
        return {
            "AWS_ACCESS_KEY_ID": given["AccessKeyId"],
            "AWS_SECRET_ACCESS_KEY": given["SecretAccessKey"],
            "AWS_SESSION_TOKEN": given["SessionToken"],
            "AWS_REGION": REGION,
        }

    def __exit__(self, *_: object) -> None:
        self.kill()
