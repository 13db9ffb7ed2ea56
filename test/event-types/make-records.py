"""Writes records.json with Confluent's own serializers.

    pip install 'confluent-kafka[avro,protobuf]' grpcio-tools
    python test/event-types/make-records.py && npx prettier --write test/event-types/records.json
"""

import datetime, decimal, importlib, json, pathlib, sys, tempfile

import grpc_tools.protoc
from confluent_kafka.schema_registry import Schema, SchemaReference, SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.schema_registry.protobuf import ProtobufSerializer
from confluent_kafka.serialization import SerializationContext

client = SchemaRegistryClient.new_client({"url": "mock://"})
answers, records = {}, {}
WHEN = datetime.datetime(2026, 3, 2, 9, 15, 40, tzinfo=datetime.timezone.utc)


def keep(name, serializer, value, registered):
    framed = serializer(value, SerializationContext(name, "value"))
    answers[f"/schemas/ids/{int.from_bytes(framed[1:5], 'big')}"] = registered
    records[name] = framed.hex()


def record(name, **fields):
    return {"type": "record", "name": name, "namespace": "pdfrelay", "fields": [{"name": k, "type": v} for k, v in fields.items()]}


signer = json.dumps(record("Signer", email="string"))
client.register_schema("signer", Schema(signer, "AVRO"))
answers["/subjects/signer/versions/1"] = {"schema": signer}
data = record(
    "Data", job_id="string", pages="int", size_bytes="long", error=["null", "string"], score="float", either=["int", "string"],
    status={"type": "enum", "name": "Status", "symbols": ["completed", "failed"]}, digest="bytes",
    price={"type": "bytes", "logicalType": "decimal", "precision": 9, "scale": 2}, due={"type": "int", "logicalType": "date"},
    signers={"type": "array", "items": ["null", "Signer"]}, sizes={"type": "map", "values": {"type": "long"}},
)
data["fields"][-1]["default"] = {"a": 1}
avro = json.dumps(record(
    "Notice", event="string", account_id=["null", "string"], timestamp={"type": "long", "logicalType": "timestamp-micros"}, data=data,
))
serializer = AvroSerializer(client, Schema(avro, "AVRO", [SchemaReference("pdfrelay.Signer", "signer", 1)]))
registered = {"schema": avro, "references": [{"name": "pdfrelay.Signer", "subject": "signer", "version": 1}]}
for name, account, size in [("avro", "acct_1", 2**53 - 1), ("avro_huge", "acct_1", 2**53 + 1), ("avro_keyed", None, 1)]:
    keep(name, serializer, {"event": "job.completed", "account_id": account, "timestamp": WHEN, "data": {
        "job_id": f"job_{name}", "pages": 3, "size_bytes": size, "error": None, "score": 0.1, "either": "é", "status": "completed",
        "digest": b"\x00\xff", "price": decimal.Decimal("-0.05"), "due": WHEN.date(), "signers": [{"email": "a@b.test"}, None], "sizes": {"a4": -2},
    }}, registered)
keep("avro_key", AvroSerializer(client, '"string"'), "acct_1", {"schema": '"string"'})

FILES = {
    "signer.proto": 'syntax = "proto3"; package common; message Signer { string email = 1; }',
    "notice.proto": """syntax = "proto3"; package pdfrelay.v1;
import "signer.proto"; import "google/protobuf/timestamp.proto"; import "google/protobuf/struct.proto"; import "google/protobuf/wrappers.proto";
message Data {
  enum Status { completed = 0; failed = 1; }
  string job_id = 1; int32 pages = 2; uint64 size_bytes = 3; optional string error = 4; float score = 5; Status status = 6; bytes digest = 7;
  repeated common.Signer signers = 8; map<int64, string> names = 9; google.protobuf.Struct extra = 10; google.protobuf.Int32Value copies = 11;
  oneof origin { string page = 12; string file = 13; } common.Signer owner = 14; repeated sint64 steps = 15;
}
message Notices {
  message Other {}
  message Notice { string event = 1; string account_id = 2; string id = 3; int32 batch_size = 4; google.protobuf.Timestamp timestamp = 5; Data data = 6; }
}""",
}
folder = pathlib.Path(tempfile.mkdtemp())
for name, text in FILES.items():
    (folder / name).write_text(text)
grpc_tools.protoc.main(["", f"-I{folder}", f"-I{grpc_tools.__path__[0]}/_proto", f"--python_out={folder}", *FILES])
sys.path.append(str(folder))
proto = importlib.import_module("notice_pb2")
# The serializer registers a compiled file, and a registry answers with its text.
answers["/subjects/signer.proto/versions/1"] = {"schemaType": "PROTOBUF", "schema": FILES["signer.proto"]}
registered = {"schemaType": "PROTOBUF", "schema": FILES["notice.proto"], "references": [{"name": "signer.proto", "subject": "signer.proto", "version": 1}]}
for name, size in [("protobuf", 2**53 - 1), ("protobuf_huge", 2**64 - 1)]:
    data = proto.Data(
        job_id=f"job_{name}", size_bytes=size, score=0.1, digest=b"\x00\xff", signers=[{"email": "a@b.test"}], names={-7: "é"},
        extra={"a": [1.5, None, "x", {"b": False}]}, copies={"value": 0}, file="a.html", steps=[-1],
    )
    notice = proto.Notices.Notice(event="job.completed", account_id="acct_1", timestamp=WHEN, data=data)
    keep(name, ProtobufSerializer(proto.Notices.Notice, client), notice, registered)
keep("protobuf_first", ProtobufSerializer(proto.Data, client), proto.Data(job_id="job_first"), registered)

pathlib.Path(__file__).with_name("records.json").write_text(json.dumps({"answers": answers, "records": records}))
