-- A database of version 0.1.0, under the keys of the test harness. Written by "npm run dump:data".

SET check_function_bodies = false;

CREATE FUNCTION public.refuse_change_to_events() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    BEGIN
      RAISE EXCEPTION 'events are append-only: % is refused', TG_OP;
    END $$;

CREATE TABLE public.accounts (
    id text NOT NULL COLLATE pg_catalog."C",
    name text,
    secret bytea NOT NULL,
    previous_secret bytea,
    previous_expires_at timestamp with time zone,
    version integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL
);

CREATE TABLE public.api_keys (
    id uuid NOT NULL,
    key_sha256 text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL,
    account_id text COLLATE pg_catalog."C",
    name text,
    created_by uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone,
    CONSTRAINT api_keys_check CHECK (((role = 'account'::text) = (account_id IS NOT NULL)))
);

CREATE TABLE public.audit_checkpoint (
    only_row boolean DEFAULT true NOT NULL,
    size bigint NOT NULL,
    root text NOT NULL,
    note text NOT NULL,
    public_key text,
    mac text,
    CONSTRAINT audit_checkpoint_only_row_check CHECK (only_row),
    CONSTRAINT audit_checkpoint_size_check CHECK ((size >= 0))
);

CREATE TABLE public.audit_tiles (
    index bigint NOT NULL,
    level integer NOT NULL,
    hashes bytea NOT NULL
);

CREATE TABLE public.batches (
    id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    size bigint,
    version integer NOT NULL,
    completed_items integer NOT NULL,
    failed_items integer NOT NULL,
    url_message_id uuid,
    message_id uuid,
    account_id text NOT NULL COLLATE pg_catalog."C",
    batch_id text NOT NULL COLLATE pg_catalog."C"
)
WITH (fillfactor='80');

CREATE TABLE public.bodies (
    message_id uuid NOT NULL,
    body bytea NOT NULL,
    webhook_url bytea
);

CREATE TABLE public.deliveries (
    id uuid NOT NULL,
    message_id uuid NOT NULL,
    endpoint_id uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    next_attempt_at timestamp with time zone,
    retry_requested_at timestamp with time zone,
    retry_after_attempt integer,
    version integer NOT NULL,
    attempt_count integer NOT NULL,
    automatic_failures integer NOT NULL,
    abandoned_in_a_row integer NOT NULL,
    last_status_code integer,
    last_duration_ms integer,
    last_error text,
    account_id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    event text NOT NULL COLLATE pg_catalog."C",
    source text NOT NULL,
    job_id text COLLATE pg_catalog."C",
    batch_id text COLLATE pg_catalog."C",
    origin text NOT NULL,
    url_sha256 bytea NOT NULL
);

CREATE TABLE public.delivery_stats (
    bucket timestamp with time zone NOT NULL,
    endpoint_id uuid NOT NULL,
    pending integer NOT NULL,
    retrying integer NOT NULL,
    succeeded integer NOT NULL,
    failed integer NOT NULL,
    cancelled integer NOT NULL,
    ms_5 integer NOT NULL,
    ms_10 integer NOT NULL,
    ms_25 integer NOT NULL,
    ms_50 integer NOT NULL,
    ms_100 integer NOT NULL,
    ms_250 integer NOT NULL,
    ms_500 integer NOT NULL,
    ms_1000 integer NOT NULL,
    ms_2500 integer NOT NULL,
    ms_5000 integer NOT NULL,
    ms_10000 integer NOT NULL,
    ms_30000 integer NOT NULL,
    account_id text NOT NULL COLLATE pg_catalog."C",
    grain text NOT NULL COLLATE pg_catalog."C"
)
WITH (fillfactor='70');

CREATE TABLE public.encryption_check (
    only_row boolean DEFAULT true NOT NULL,
    sealed bytea NOT NULL,
    CONSTRAINT encryption_check_only_row_check CHECK (only_row)
);

CREATE TABLE public.endpoint_urls (
    url_sha256 text NOT NULL COLLATE pg_catalog."C",
    masked_url text NOT NULL
);

CREATE TABLE public.endpoints (
    id uuid NOT NULL,
    account_id text NOT NULL COLLATE pg_catalog."C",
    url bytea,
    origin text NOT NULL,
    url_sha256 text NOT NULL COLLATE pg_catalog."C",
    headers bytea,
    event_types text[],
    enabled boolean NOT NULL,
    description text,
    rate_limit integer,
    disabled_reason text,
    draining_since timestamp with time zone,
    deleted_at timestamp with time zone,
    version integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL
);

CREATE TABLE public.event_counter (
    only_row boolean DEFAULT true NOT NULL,
    "position" bigint NOT NULL,
    CONSTRAINT event_counter_only_row_check CHECK (only_row)
);

CREATE TABLE public.events (
    "position" bigint NOT NULL,
    occurred_at timestamp(3) with time zone NOT NULL,
    version integer NOT NULL,
    stream text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL COLLATE pg_catalog."C",
    account_id text COLLATE pg_catalog."C",
    actor text NOT NULL COLLATE pg_catalog."C",
    data text NOT NULL,
    CONSTRAINT events_version_check CHECK ((version > 0))
);

CREATE TABLE public.messages (
    id uuid NOT NULL,
    dedup_key uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    "timestamp" timestamp with time zone NOT NULL,
    item_events boolean,
    own_url boolean NOT NULL,
    test boolean NOT NULL,
    account_id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    event text NOT NULL COLLATE pg_catalog."C",
    job_id text COLLATE pg_catalog."C",
    batch_id text COLLATE pg_catalog."C",
    reason text,
    detail text,
    delivery_ids uuid[] NOT NULL
);

CREATE TABLE public.migrations (
    id integer NOT NULL,
    "timestamp" bigint NOT NULL,
    name character varying NOT NULL
);

CREATE SEQUENCE public.migrations_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

ALTER SEQUENCE public.migrations_id_seq OWNED BY public.migrations.id;

CREATE TABLE public.queue (
    delivery_id uuid NOT NULL,
    message_id uuid NOT NULL,
    lane uuid NOT NULL,
    due_at timestamp with time zone NOT NULL,
    leased_at timestamp with time zone,
    lease_token uuid,
    attempt_number integer NOT NULL,
    manual boolean NOT NULL,
    to_endpoint boolean NOT NULL,
    state text NOT NULL COLLATE pg_catalog."C",
    account_id text NOT NULL COLLATE pg_catalog."C",
    event text NOT NULL,
    origin text NOT NULL,
    url_sha256 bytea NOT NULL,
    waiting_reason text
)
WITH (autovacuum_vacuum_scale_factor='0.01', autovacuum_vacuum_threshold='2000', autovacuum_vacuum_cost_delay='0', vacuum_truncate='false');

CREATE TABLE public.rate_limits (
    endpoint_id uuid NOT NULL,
    next_at double precision NOT NULL
)
WITH (fillfactor='50');

CREATE TABLE public.rejected_messages (
    id uuid NOT NULL,
    record_key uuid NOT NULL,
    created_at timestamp with time zone NOT NULL,
    "offset" bigint NOT NULL,
    partition integer NOT NULL,
    topic text NOT NULL,
    account_id text COLLATE pg_catalog."C",
    job_id text COLLATE pg_catalog."C",
    reason text NOT NULL,
    raw bytea
);

CREATE TABLE public.responses (
    delivery_id uuid NOT NULL,
    number integer NOT NULL,
    body bytea NOT NULL
);

ALTER TABLE ONLY public.migrations ALTER COLUMN id SET DEFAULT nextval('public.migrations_id_seq'::regclass);

INSERT INTO public.accounts VALUES ('acct_64c814a40f43', NULL, '\x01c5be875e05d6ab8ea86afae11d6706664771850012050857917f79cfbf9856ccb844b752240bf7c91f2a0677b5402777b6adf90b0be14775d8', NULL, NULL, 1, '2026-12-25 17:19:12.525+00', '2026-12-25 17:19:12.525+00');

INSERT INTO public.audit_checkpoint VALUES (true, 16, 'dreGh24PM1ah8TRKBhPo35AYGkUZGU/3didCQotME9s=', 'pdfrelay-webhooks
16
dreGh24PM1ah8TRKBhPo35AYGkUZGU/3didCQotME9s=

— pdfrelay-webhooks 5gKeUH8n8EuUOzpil8idUIoEgD53qA53ajFpQBJH9GH/jpXeGCWnnYskfcQJJ0UIE87eectHu2yx9YDWiNR1/g4ndQY=
', 'gTl3Dqh9F19Wo1Rmw0x+zMuNipG07jeiXfYPW4/Js5Q=', NULL);

INSERT INTO public.audit_tiles VALUES (0, 0, '\x68c6cf4f68c888c0709edac833a59a10a8c11d0a90d10ccd22adb8770c5a5d35a4633b5838c4be9d7b37788e65d043de194f93f53656e2be3dad16c7ab093432760b4b161450cabd5ae886eae60310b06d6196ab3ed437e01b2f4845a8b19d98ca87853fb74bf475120f288184d0e0a83342ef1b48a68ee46e06808f59977da3d81f35e405f5925fc173a9d62fbfdb261c65ffdb94edca0d9333a8819d5b187f4941731b2a7de7526b41a82c1b8cabc39bfd3d4f3d448c8774ef1696790c380a1411ee185b91f9fe2bcee6e496fac1800fbb167968531a3b07aa3748d16d39389d724f4f30170248027c08a14ccae46b2ebd9702aafd348399a5417ba5803b7f7e5b67910209edc0623d0bfdef28b28345b3cf859f5912697e1d1530335dac81ef5c25f7b843c250a598a66ece24a8f4376fc09c4241b038aae25e2b01aba63a6fe2a1307f3dc59874f44a6b3bec5a8d14a980dd874322ba3272e402c294d8a80ec6b2c653121255123f7a9dcd358685c2f5a1d42b427d5c9a69ea5bc6f2b29c90d5bd957abdf682280de47af560e432aca856a84431701599d42f560d151d6a4188c821ab1707f5b1b3aa251741c65df85e54eb632d5d2d5192b9ed0dc53951628b9a04264986b98955b80dc05c5c7caa9a697fac5f521066a26a47a8cf295984ebf622a2371767a4d7535d347a9b66ff80105a8b686682ee1e4038a0737613');

INSERT INTO public.batches VALUES ('187672dc-986c-17b8-c124-faa32836c46e', '2026-12-25 17:19:13.522+00', '2026-12-25 17:19:13.522+00', 2, 1, 1, 0, NULL, NULL, 'acct_64c814a40f43', 'open');

INSERT INTO public.bodies VALUES ('01a2ae36-bdc6-0000-0012-667816c91d88', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431373a31393a31325a222c2264617461223a7b226a6f625f6964223a22737563636565646564222c2274657874223a22c3a9f09f9880227d7d', NULL);
INSERT INTO public.bodies VALUES ('01a2ae36-beec-0000-00cb-e1748ae47f73', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431373a31393a31335a222c2264617461223a7b226a6f625f6964223a226661696c6564222c2274657874223a22c3a9f09f9880227d7d', NULL);
INSERT INTO public.bodies VALUES ('01a2ae36-c072-0000-00e4-16db28da8541', '\x7b226576656e74223a2262617463682e6974656d2e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431373a31393a31335a222c2264617461223a7b226a6f625f6964223a226974656d5f31222c2262617463685f6964223a226f70656e227d7d', NULL);
INSERT INTO public.bodies VALUES ('01a2ae36-de06-0000-0013-75c0b6c0da89', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431373a31393a32315a222c2264617461223a7b226a6f625f6964223a2263616e63656c6c6564222c2274657874223a22c3a9f09f9880227d7d', NULL);
INSERT INTO public.bodies VALUES ('01a2ae36-df14-0000-00cd-00a4de04efac', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431373a31393a32315a222c2264617461223a7b226a6f625f6964223a227265747279696e67222c2274657874223a22c3a9f09f9880227d7d', NULL);
INSERT INTO public.bodies VALUES ('01a2ae36-ff3c-0000-00ca-d523b9a69454', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431373a31393a32395a222c2264617461223a7b226a6f625f6964223a2270656e64696e67222c2274657874223a22c3a9f09f9880227d7d', NULL);

INSERT INTO public.deliveries VALUES ('01a2ae36-bdc6-0000-019c-b83dedc62cf0', '01a2ae36-bdc6-0000-0012-667816c91d88', '01a2ae36-bd4f-0000-0051-0e18f25108d8', '2026-12-25 17:19:12.838+00', '2026-12-25 17:19:13.025+00', NULL, NULL, NULL, 2, 1, 0, 0, 200, 78, NULL, 'acct_64c814a40f43', 'succeeded', 'job.completed', 'routed', 'succeeded', NULL, 'http://127.0.0.1:37571', '\x58b043da73c14a3fbd1c7ceb887939ea3e04589d16ca2c447577a0d6ce6c7926');
INSERT INTO public.deliveries VALUES ('01a2ae36-beec-0000-01ed-d66f62ae895f', '01a2ae36-beec-0000-00cb-e1748ae47f73', '01a2ae36-bd4f-0000-0051-0e18f25108d8', '2026-12-25 17:19:13.132+00', '2026-12-25 17:19:13.277+00', NULL, NULL, NULL, 4, 2, 2, 0, 500, 14, 'http_status', 'acct_64c814a40f43', 'failed', 'job.completed', 'routed', 'failed', NULL, 'http://127.0.0.1:37571', '\x58b043da73c14a3fbd1c7ceb887939ea3e04589d16ca2c447577a0d6ce6c7926');
INSERT INTO public.deliveries VALUES ('01a2ae36-de06-0000-010f-70b27c979a91', '01a2ae36-de06-0000-0013-75c0b6c0da89', '01a2ae36-bd4f-0000-0051-0e18f25108d8', '2026-12-25 17:19:21.094+00', '2026-12-25 17:19:21.3+00', NULL, NULL, NULL, 3, 1, 1, 0, 500, 63, 'http_status', 'acct_64c814a40f43', 'cancelled', 'job.completed', 'routed', 'cancelled', NULL, 'http://127.0.0.1:37571', '\x58b043da73c14a3fbd1c7ceb887939ea3e04589d16ca2c447577a0d6ce6c7926');
INSERT INTO public.deliveries VALUES ('01a2ae36-df14-0000-0136-84b255878215', '01a2ae36-df14-0000-00cd-00a4de04efac', '01a2ae36-bd4f-0000-0051-0e18f25108d8', '2026-12-25 17:19:21.364+00', '2026-12-25 17:19:21.424+00', '2026-12-25 17:19:41.423+00', NULL, NULL, 2, 1, 1, 0, 500, 16, 'http_status', 'acct_64c814a40f43', 'retrying', 'job.completed', 'routed', 'retrying', NULL, 'http://127.0.0.1:37571', '\x58b043da73c14a3fbd1c7ceb887939ea3e04589d16ca2c447577a0d6ce6c7926');
INSERT INTO public.deliveries VALUES ('01a2ae36-ff3c-0000-0179-02e367693282', '01a2ae36-ff3c-0000-00ca-d523b9a69454', '01a2ae36-bd4f-0000-0051-0e18f25108d8', '2026-12-25 17:19:29.596+00', '2026-12-25 17:19:29.596+00', '2026-12-25 17:19:29.596+00', NULL, NULL, 1, 0, 0, 0, NULL, NULL, NULL, 'acct_64c814a40f43', 'pending', 'job.completed', 'routed', 'pending', NULL, 'http://127.0.0.1:37571', '\x58b043da73c14a3fbd1c7ceb887939ea3e04589d16ca2c447577a0d6ce6c7926');

INSERT INTO public.delivery_stats VALUES ('2026-12-25 17:00:00+00', '01a2ae36-bd4f-0000-0051-0e18f25108d8', 1, 1, 1, 1, 1, 0, 0, 2, 0, 2, 0, 0, 0, 0, 0, 0, 0, 'acct_64c814a40f43', 'hour');
INSERT INTO public.delivery_stats VALUES ('2026-12-25 17:19:00+00', '01a2ae36-bd4f-0000-0051-0e18f25108d8', 1, 1, 1, 1, 1, 0, 0, 2, 0, 2, 0, 0, 0, 0, 0, 0, 0, 'acct_64c814a40f43', 'minute');

INSERT INTO public.encryption_check VALUES (true, '\x01b22ee1271603b3b02f051b156db75bf898aefbebe35d23f79f66f5836f128e3a83fadc1307acd643007ccb70a3');

INSERT INTO public.endpoint_urls VALUES ('58b043da73c14a3fbd1c7ceb887939ea3e04589d16ca2c447577a0d6ce6c7926', 'http://127.0.0.1:37571/hook');

INSERT INTO public.endpoints VALUES ('01a2ae36-bd4f-0000-0051-0e18f25108d8', 'acct_64c814a40f43', '\x017b85c36dfe4d817566a6063aca34f0ae4cc4e34b00faa7db071d1776f82d8b183e5ec7936d4c20b1f3fb3b4a375d6fd03948f8183898b8', 'http://127.0.0.1:37571', '58b043da73c14a3fbd1c7ceb887939ea3e04589d16ca2c447577a0d6ce6c7926', '\x01749d3eb1bff1ad18b3edbffbb540ebecf7995daa6d1761dfae898b9d41ca25e1767b413de186b9901e4b1cbb1c211e090c', NULL, true, NULL, NULL, NULL, NULL, NULL, 1, '2026-12-25 17:19:12.719+00', '2026-12-25 17:19:12.719+00');

INSERT INTO public.event_counter VALUES (true, 16);

INSERT INTO public.events VALUES (1, '2026-12-25 17:19:12.525+00', 1, 'acct:acct_64c814a40f43', 'AccountCreated', 'acct_64c814a40f43', 'key_00000000000000000000000000000000', '{"name":null,"secret_imported":true}');
INSERT INTO public.events VALUES (2, '2026-12-25 17:19:12.719+00', 1, 'ep_01a2ae36bd4f000000510e18f25108d8', 'EndpointCreated', 'acct_64c814a40f43', 'key_00000000000000000000000000000000', '{"origin":"http://127.0.0.1:37571","url_sha256":"58b043da73c14a3fbd1c7ceb887939ea3e04589d16ca2c447577a0d6ce6c7926","event_types":null,"enabled":true,"rate_limit":null,"header_names":["X-Stored"]}');
INSERT INTO public.events VALUES (3, '2026-12-25 17:19:12.838+00', 1, 'dlv_01a2ae36bdc60000019cb83dedc62cf0', 'DeliveryRequested', 'acct_64c814a40f43', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2ae36bdc600000012667816c91d88","event":"job.completed","job_id":"succeeded","endpoint_id":"ep_01a2ae36bd4f000000510e18f25108d8","origin":"http://127.0.0.1:37571","url_sha256":"58b043da73c14a3fbd1c7ceb887939ea3e04589d16ca2c447577a0d6ce6c7926","body_sha256":"19e0466ca8ad557dafdeebb18dfbb11f585ff4536a5917272cdfa68ce3dfa6c9","message":{"timestamp":"2026-12-25T17:19:12Z"}}');
INSERT INTO public.events VALUES (4, '2026-12-25 17:19:13.025+00', 2, 'dlv_01a2ae36bdc60000019cb83dedc62cf0', 'AttemptSucceeded', 'acct_64c814a40f43', 'system', '{"number":1,"trigger":"automatic","origin":"http://127.0.0.1:37571","url_sha256":"58b043da73c14a3fbd1c7ceb887939ea3e04589d16ca2c447577a0d6ce6c7926","started_at":"2026-12-25T17:19:12.945Z","duration_ms":78,"status_code":200}');
INSERT INTO public.events VALUES (5, '2026-12-25 17:19:13.132+00', 1, 'dlv_01a2ae36beec000001edd66f62ae895f', 'DeliveryRequested', 'acct_64c814a40f43', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2ae36beec000000cbe1748ae47f73","event":"job.completed","job_id":"failed","endpoint_id":"ep_01a2ae36bd4f000000510e18f25108d8","origin":"http://127.0.0.1:37571","url_sha256":"58b043da73c14a3fbd1c7ceb887939ea3e04589d16ca2c447577a0d6ce6c7926","body_sha256":"5544a98c1c5a494d6e31394cca3e5b0638a3c3e9e2eb3c02e36fc463b9d6910f","message":{"timestamp":"2026-12-25T17:19:13Z"}}');
INSERT INTO public.events VALUES (6, '2026-12-25 17:19:13.222+00', 2, 'dlv_01a2ae36beec000001edd66f62ae895f', 'AttemptFailed', 'acct_64c814a40f43', 'system', '{"number":1,"trigger":"automatic","origin":"http://127.0.0.1:37571","url_sha256":"58b043da73c14a3fbd1c7ceb887939ea3e04589d16ca2c447577a0d6ce6c7926","started_at":"2026-12-25T17:19:13.184Z","duration_ms":37,"status_code":500,"response_sha256":"58edb31a86a5ceff7a0947c21199d00200b89217e7eb62fef231e9b251020d6c","error":"http_status","error_message":"The receiver answered 500. Only a 2xx status counts as delivered.","next_attempt_at":"2026-12-25T17:19:13.222Z"}');
INSERT INTO public.events VALUES (7, '2026-12-25 17:19:13.277+00', 3, 'dlv_01a2ae36beec000001edd66f62ae895f', 'AttemptFailed', 'acct_64c814a40f43', 'system', '{"number":2,"trigger":"automatic","origin":"http://127.0.0.1:37571","url_sha256":"58b043da73c14a3fbd1c7ceb887939ea3e04589d16ca2c447577a0d6ce6c7926","started_at":"2026-12-25T17:19:13.262Z","duration_ms":14,"status_code":500,"response_sha256":"58edb31a86a5ceff7a0947c21199d00200b89217e7eb62fef231e9b251020d6c","error":"http_status","error_message":"The receiver answered 500. Only a 2xx status counts as delivered.","next_attempt_at":null}');
INSERT INTO public.events VALUES (8, '2026-12-25 17:19:13.277+00', 4, 'dlv_01a2ae36beec000001edd66f62ae895f', 'DeliveryFailed', 'acct_64c814a40f43', 'system', '{"reason":"retries_exhausted"}');
INSERT INTO public.events VALUES (9, '2026-12-25 17:19:13.522+00', 1, 'bat_187672dc986c17b8c124faa32836c46e', 'BatchItemsCounted', 'acct_64c814a40f43', 'system', '{"batch_id":"open","completed":1,"failed":0,"size":2}');
INSERT INTO public.events VALUES (10, '2026-12-25 17:19:13.522+00', 1, 'msg_01a2ae36c072000000e416db28da8541', 'MessageSkipped', 'acct_64c814a40f43', 'key_00000000000000000000000000000000', '{"event":"batch.item.completed","job_id":"item_1","batch_id":"open","reason":"not_subscribed","detail":"No enabled endpoint wants batch.item.completed.","body_sha256":"b57e560c87f55cc351c8799d4e4d3f393a2e35058da8e8d259a10bd1fb2fa38e","message":{"timestamp":"2026-12-25T17:19:13Z"}}');
INSERT INTO public.events VALUES (11, '2026-12-25 17:19:21.094+00', 1, 'dlv_01a2ae36de060000010f70b27c979a91', 'DeliveryRequested', 'acct_64c814a40f43', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2ae36de060000001375c0b6c0da89","event":"job.completed","job_id":"cancelled","endpoint_id":"ep_01a2ae36bd4f000000510e18f25108d8","origin":"http://127.0.0.1:37571","url_sha256":"58b043da73c14a3fbd1c7ceb887939ea3e04589d16ca2c447577a0d6ce6c7926","body_sha256":"d7e6c2875a59130d13bddebe92aafa0101846f624739c6d5600aa300f4a964e0","message":{"timestamp":"2026-12-25T17:19:21Z"}}');
INSERT INTO public.events VALUES (12, '2026-12-25 17:19:21.239+00', 2, 'dlv_01a2ae36de060000010f70b27c979a91', 'AttemptFailed', 'acct_64c814a40f43', 'system', '{"number":1,"trigger":"automatic","origin":"http://127.0.0.1:37571","url_sha256":"58b043da73c14a3fbd1c7ceb887939ea3e04589d16ca2c447577a0d6ce6c7926","started_at":"2026-12-25T17:19:21.171Z","duration_ms":63,"status_code":500,"response_sha256":"58edb31a86a5ceff7a0947c21199d00200b89217e7eb62fef231e9b251020d6c","error":"http_status","error_message":"The receiver answered 500. Only a 2xx status counts as delivered.","next_attempt_at":"2026-12-25T17:19:41.234Z"}');
INSERT INTO public.events VALUES (13, '2026-12-25 17:19:21.3+00', 3, 'dlv_01a2ae36de060000010f70b27c979a91', 'DeliveryCancelled', 'acct_64c814a40f43', 'key_00000000000000000000000000000000', '{"reason":"requested"}');
INSERT INTO public.events VALUES (14, '2026-12-25 17:19:21.364+00', 1, 'dlv_01a2ae36df140000013684b255878215', 'DeliveryRequested', 'acct_64c814a40f43', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2ae36df14000000cd00a4de04efac","event":"job.completed","job_id":"retrying","endpoint_id":"ep_01a2ae36bd4f000000510e18f25108d8","origin":"http://127.0.0.1:37571","url_sha256":"58b043da73c14a3fbd1c7ceb887939ea3e04589d16ca2c447577a0d6ce6c7926","body_sha256":"cdaeb1479bf5bab208f0da66648300144c0369bad5c343252da34907bfefc02f","message":{"timestamp":"2026-12-25T17:19:21Z"}}');
INSERT INTO public.events VALUES (15, '2026-12-25 17:19:21.424+00', 2, 'dlv_01a2ae36df140000013684b255878215', 'AttemptFailed', 'acct_64c814a40f43', 'system', '{"number":1,"trigger":"automatic","origin":"http://127.0.0.1:37571","url_sha256":"58b043da73c14a3fbd1c7ceb887939ea3e04589d16ca2c447577a0d6ce6c7926","started_at":"2026-12-25T17:19:21.407Z","duration_ms":16,"status_code":500,"response_sha256":"58edb31a86a5ceff7a0947c21199d00200b89217e7eb62fef231e9b251020d6c","error":"http_status","error_message":"The receiver answered 500. Only a 2xx status counts as delivered.","next_attempt_at":"2026-12-25T17:19:41.423Z"}');
INSERT INTO public.events VALUES (16, '2026-12-25 17:19:29.596+00', 1, 'dlv_01a2ae36ff3c0000017902e367693282', 'DeliveryRequested', 'acct_64c814a40f43', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2ae36ff3c000000cad523b9a69454","event":"job.completed","job_id":"pending","endpoint_id":"ep_01a2ae36bd4f000000510e18f25108d8","origin":"http://127.0.0.1:37571","url_sha256":"58b043da73c14a3fbd1c7ceb887939ea3e04589d16ca2c447577a0d6ce6c7926","body_sha256":"06e7ddc31ba870e7c88bc06881eda45f47af229ec3250cba81333be10555ee94","message":{"timestamp":"2026-12-25T17:19:29Z"}}');

INSERT INTO public.messages VALUES ('01a2ae36-bdc6-0000-0012-667816c91d88', '65c6c560-e831-08c9-9a47-40651491d203', '2026-12-25 17:19:12.838+00', '2026-12-25 17:19:12+00', NULL, false, false, 'acct_64c814a40f43', 'accepted', 'job.completed', 'succeeded', NULL, NULL, NULL, '{01a2ae36-bdc6-0000-019c-b83dedc62cf0}');
INSERT INTO public.messages VALUES ('01a2ae36-beec-0000-00cb-e1748ae47f73', 'f8b0a1c9-6d65-5554-a5a3-a160623507f3', '2026-12-25 17:19:13.132+00', '2026-12-25 17:19:13+00', NULL, false, false, 'acct_64c814a40f43', 'accepted', 'job.completed', 'failed', NULL, NULL, NULL, '{01a2ae36-beec-0000-01ed-d66f62ae895f}');
INSERT INTO public.messages VALUES ('01a2ae36-c072-0000-00e4-16db28da8541', '2e5f6095-b7e0-13cb-d029-add710463d26', '2026-12-25 17:19:13.522+00', '2026-12-25 17:19:13+00', NULL, false, false, 'acct_64c814a40f43', 'skipped', 'batch.item.completed', 'item_1', 'open', 'not_subscribed', 'No enabled endpoint wants batch.item.completed.', '{}');
INSERT INTO public.messages VALUES ('01a2ae36-de06-0000-0013-75c0b6c0da89', '6fbc4332-c7ab-f38d-9518-122bd0e9e2f5', '2026-12-25 17:19:21.094+00', '2026-12-25 17:19:21+00', NULL, false, false, 'acct_64c814a40f43', 'accepted', 'job.completed', 'cancelled', NULL, NULL, NULL, '{01a2ae36-de06-0000-010f-70b27c979a91}');
INSERT INTO public.messages VALUES ('01a2ae36-df14-0000-00cd-00a4de04efac', 'd288aaaf-3f50-c555-47a8-5d45eac8ed92', '2026-12-25 17:19:21.364+00', '2026-12-25 17:19:21+00', NULL, false, false, 'acct_64c814a40f43', 'accepted', 'job.completed', 'retrying', NULL, NULL, NULL, '{01a2ae36-df14-0000-0136-84b255878215}');
INSERT INTO public.messages VALUES ('01a2ae36-ff3c-0000-00ca-d523b9a69454', '5a4f0633-86ee-f3a9-3df7-bf7f9d1ee2b6', '2026-12-25 17:19:29.596+00', '2026-12-25 17:19:29+00', NULL, false, false, 'acct_64c814a40f43', 'accepted', 'job.completed', 'pending', NULL, NULL, NULL, '{01a2ae36-ff3c-0000-0179-02e367693282}');

INSERT INTO public.migrations VALUES (1, 1798156800000, 'CreateEncryptionCheck1798156800000');
INSERT INTO public.migrations VALUES (2, 1798156800001, 'CreateEvents1798156800001');
INSERT INTO public.migrations VALUES (3, 1798156801000, 'CreateAccounts1798156801000');
INSERT INTO public.migrations VALUES (4, 1798156802000, 'CreateDeliveries1798156802000');
INSERT INTO public.migrations VALUES (5, 1798156803000, 'CreateMessages1798156803000');
INSERT INTO public.migrations VALUES (6, 1798156803500, 'IndexErasure1798156803500');
INSERT INTO public.migrations VALUES (7, 1798156804000, 'CreateRateLimits1798156804000');
INSERT INTO public.migrations VALUES (8, 1798156805000, 'CreateAuditTree1798156805000');

INSERT INTO public.queue VALUES ('01a2ae36-df14-0000-0136-84b255878215', '01a2ae36-df14-0000-00cd-00a4de04efac', '01a2ae36-bd4f-0000-0051-0e18f25108d8', '2026-12-25 17:19:41.423+00', NULL, NULL, 2, false, true, 'waiting', 'acct_64c814a40f43', 'job.completed', 'http://127.0.0.1:37571', '\x58b043da73c14a3fbd1c7ceb887939ea3e04589d16ca2c447577a0d6ce6c7926', NULL);
INSERT INTO public.queue VALUES ('01a2ae36-ff3c-0000-0179-02e367693282', '01a2ae36-ff3c-0000-00ca-d523b9a69454', '01a2ae36-bd4f-0000-0051-0e18f25108d8', '2026-12-25 17:19:29.596+00', NULL, NULL, 1, false, true, 'ready', 'acct_64c814a40f43', 'job.completed', 'http://127.0.0.1:37571', '\x58b043da73c14a3fbd1c7ceb887939ea3e04589d16ca2c447577a0d6ce6c7926', NULL);

INSERT INTO public.responses VALUES ('01a2ae36-beec-0000-01ed-d66f62ae895f', 1, '\x53746f72656420726573706f6e7365');
INSERT INTO public.responses VALUES ('01a2ae36-beec-0000-01ed-d66f62ae895f', 2, '\x53746f72656420726573706f6e7365');
INSERT INTO public.responses VALUES ('01a2ae36-de06-0000-010f-70b27c979a91', 1, '\x53746f72656420726573706f6e7365');
INSERT INTO public.responses VALUES ('01a2ae36-df14-0000-0136-84b255878215', 1, '\x53746f72656420726573706f6e7365');

SELECT pg_catalog.setval('public.migrations_id_seq', 8, true);

ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT "PK_8c82d7f526340ab734260ea46be" PRIMARY KEY (id);

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_key_sha256_key UNIQUE (key_sha256);

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.audit_checkpoint
    ADD CONSTRAINT audit_checkpoint_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.audit_tiles
    ADD CONSTRAINT audit_tiles_pkey PRIMARY KEY (level, index);

ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.bodies
    ADD CONSTRAINT bodies_pkey PRIMARY KEY (message_id);

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.delivery_stats
    ADD CONSTRAINT delivery_stats_pkey PRIMARY KEY (account_id, grain, bucket, endpoint_id);

ALTER TABLE ONLY public.encryption_check
    ADD CONSTRAINT encryption_check_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.endpoint_urls
    ADD CONSTRAINT endpoint_urls_pkey PRIMARY KEY (url_sha256);

ALTER TABLE ONLY public.endpoints
    ADD CONSTRAINT endpoints_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.event_counter
    ADD CONSTRAINT event_counter_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY ("position");

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_stream_version UNIQUE (stream, version);

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_dedup_key_key UNIQUE (dedup_key);

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.queue
    ADD CONSTRAINT queue_pkey PRIMARY KEY (delivery_id);

ALTER TABLE ONLY public.rate_limits
    ADD CONSTRAINT rate_limits_pkey PRIMARY KEY (endpoint_id);

ALTER TABLE ONLY public.rejected_messages
    ADD CONSTRAINT rejected_messages_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.rejected_messages
    ADD CONSTRAINT rejected_messages_record_key_key UNIQUE (record_key);

ALTER TABLE ONLY public.responses
    ADD CONSTRAINT responses_pkey PRIMARY KEY (delivery_id, number);

CREATE INDEX accounts_by_age ON public.accounts USING btree (created_at, id);

CREATE INDEX accounts_by_name ON public.accounts USING btree (lower(name) text_pattern_ops) WHERE (name IS NOT NULL);

CREATE INDEX api_keys_by_account ON public.api_keys USING btree (account_id, id);

CREATE INDEX api_keys_links_by_creator ON public.api_keys USING btree (created_by) WHERE (expires_at IS NOT NULL);

CREATE INDEX api_keys_links_by_expiry ON public.api_keys USING btree (expires_at) WHERE (expires_at IS NOT NULL);

CREATE INDEX deliveries_added_later ON public.deliveries USING btree (message_id) WHERE (source = ANY (ARRAY['replay'::text, 'resend'::text]));

CREATE INDEX deliveries_by_batch ON public.deliveries USING btree (account_id, batch_id, id) WHERE (batch_id IS NOT NULL);

CREATE INDEX deliveries_listed ON public.deliveries USING btree (account_id, status, event, endpoint_id, id);

CREATE INDEX delivery_stats_by_time ON public.delivery_stats USING btree (bucket);

CREATE INDEX endpoints_by_account ON public.endpoints USING btree (account_id, id) WHERE (deleted_at IS NULL);

CREATE INDEX endpoints_draining ON public.endpoints USING btree (draining_since) WHERE (draining_since IS NOT NULL);

CREATE INDEX endpoints_ever_of_account ON public.endpoints USING btree (account_id);

CREATE INDEX events_by_account ON public.events USING btree (account_id, "position");

CREATE INDEX events_by_erased_message ON public.events USING gin ((((data)::jsonb -> 'message_ids'::text))) WITH (fastupdate=off) WHERE ("left"(stream, 4) = 'era_'::text);

CREATE INDEX events_by_rare_type ON public.events USING btree (type, "position") WHERE ((type <> 'DeliveryRequested'::text) AND (type <> 'AttemptSucceeded'::text));

CREATE INDEX events_by_time ON public.events USING brin (occurred_at) WITH (autosummarize='on');

CREATE INDEX messages_by_batch ON public.messages USING btree (batch_id, id) WHERE (batch_id IS NOT NULL);

CREATE INDEX messages_by_job ON public.messages USING btree (job_id, COALESCE(batch_id, ''::text)) WHERE (job_id IS NOT NULL);

CREATE INDEX messages_listed ON public.messages USING btree (account_id, status, event, id);

CREATE INDEX queue_leased ON public.queue USING btree (due_at) WHERE (state = 'leased'::text);

CREATE INDEX queue_ready ON public.queue USING btree (lane, due_at) WHERE (state = 'ready'::text);

CREATE INDEX queue_waiting ON public.queue USING btree (due_at) WHERE (state = 'waiting'::text);

CREATE INDEX queue_waiting_by_lane ON public.queue USING btree (lane) WHERE (state = 'waiting'::text);

CREATE INDEX rejected_messages_by_account ON public.rejected_messages USING btree (account_id, id);

CREATE INDEX rejected_messages_by_job ON public.rejected_messages USING btree (job_id, id);

CREATE INDEX rejected_messages_with_raw ON public.rejected_messages USING btree (id) WHERE (raw IS NOT NULL);

CREATE TRIGGER events_are_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.events FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change_to_events();

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);

ALTER TABLE ONLY public.endpoints
    ADD CONSTRAINT endpoints_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
