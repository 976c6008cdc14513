from marshmallow import Schema
from marshmallow.fields import DateTime, Integer, String

from traindock_core.store.uploads import Part

from .derived import schema_of
from .inputs import Input, text, whole
from .outputs import created_by, many, out


class UploadRequestSchema(Input):
    size = whole(1, 2**53, "Of the whole file, in bytes.", required=True)


class PartQuery(Input):
    sha256 = text("The part's checksum, in hex. If it is given, a part that differs is refused.", longest=64)


PartSchema = schema_of(Part, "number size sha256")


class UploadSchema(Schema):
    id = out(String, at="upload.id")
    size = out(Integer, at="upload.size")
    part_size = out(Integer, at="upload.part_size", about="Of every part but the last.")
    part_count = out(Integer, at="upload.part_count")
    parts = many(PartSchema, about="Those that have arrived.")
    created_at = out(DateTime, at="upload.created_at")
    expires_at = out(DateTime, about="When it is deleted. Until then, its dataset can be read again.")
    created_by = created_by("upload.created_by")
