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
)
WITH (autovacuum_vacuum_scale_factor='0.05');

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

CREATE TABLE public.endpoint_health (
    endpoint_id uuid NOT NULL,
    failing_since timestamp with time zone,
    last_failure_at timestamp with time zone,
    exhausted boolean NOT NULL,
    alerted boolean NOT NULL
)
WITH (fillfactor='70');

CREATE TABLE public.endpoint_urls (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    endpoint_id uuid NOT NULL,
    url_sha256 text NOT NULL COLLATE pg_catalog."C",
    url bytea NOT NULL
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

CREATE TABLE public.health_cursor (
    only_row boolean DEFAULT true NOT NULL,
    "position" bigint NOT NULL,
    CONSTRAINT health_cursor_only_row_check CHECK (only_row)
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

INSERT INTO public.accounts VALUES ('acct_38797eeb2b05', NULL, '\x016cb9ba29f145cd8658c54b2101ceb9c0c04c81609313213eb077ceec79c9697443b515134d3f9a8043fec3e2524eb2987ba34a3080a4b7dc2e', NULL, NULL, 1, '2026-12-25 18:15:16.584+00', '2026-12-25 18:15:16.584+00');

INSERT INTO public.audit_checkpoint VALUES (true, 16, 'eyLtzsY2ipScnk/S9l2pfzmTuHw4985pnj1aUdXi+vE=', 'pdfrelay-webhooks
16
eyLtzsY2ipScnk/S9l2pfzmTuHw4985pnj1aUdXi+vE=

— pdfrelay-webhooks 5gKeULxhplGn/T1KRhIPl+FkCUekieUWV2pSYqxdoHwCCG7/RkhpS9JrcE5mYyOGvlItfqRnaADNvzSE6w0IuW/PQg4=
', 'gTl3Dqh9F19Wo1Rmw0x+zMuNipG07jeiXfYPW4/Js5Q=', NULL);

INSERT INTO public.audit_tiles VALUES (0, 0, '\x007c36e0dbabc25bfbeba40030cc02bacd66f8f2add31fc404edb48ad5f9a927793678877cfe5d3ab3bf5927de25fedc3c8d2e39e7522f6dad6ee08b2cb57755e40b726e1c26beced85aae3eacf2558286c156da2a3ac2ec3acd71c364e27c5619bb012353bb195a69c2cf004aee6b97723ec385c02c1132b08fcddd398888371f560263515f5351bfac7c13d621c552234b3e5e0cccbf2857e5a1fd9e9aaf27fd7bc1da19431bffa24dda07f3df6f2dc1681a7ee0eeabc4df95e9f90866dda3caf46b4ca856b9dad82e672446d90afc4ae9781fe71a6645ae4a1eb64060e7faacb0b59c3457fef07cd8fd6a1bb48f326bc41736aa48a5e90d0ce73672e38b1d84a0acfac6936b862cb7f00c1b87a0b5675f78115900282a2ef91efbb0ff6198cb2f8cf56005fdee401723dcc6b359bb876bd65f0a1af262bd78d654192fe45e5a7f4786b17ec6d574c60e35e0e83c5e60bc43e0cb5ed57d7fde8fefcc1f09c4bbf55d342ddf360428c8af2d2c996d469c99cc86880f3b9db6895282c1d672e4d9ec625b5729c16ebaa6870e9a3728023e14be7d89948efa2f7a48362136e5aa25a095a77b34d59e32c22448bf11f1fc441b4909c5efb120d7cbacfb022b571f50c22149db96024ed1835c7bfcf931b0d1877bde66b4baddc9490060c14640f757d9fc881935c440b458d04e4d820bb9f21773bb45191678c6673f0c606e2f6d');

INSERT INTO public.batches VALUES ('ffb986d7-6b0e-ac51-7318-fefba0b79d26', '2026-12-25 18:15:16.758+00', '2026-12-25 18:15:16.758+00', 2, 1, 1, 0, NULL, NULL, 'acct_38797eeb2b05', 'open');

INSERT INTO public.bodies VALUES ('01a2ae6a-1191-0000-0023-9ae51f849a28', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431383a31353a31365a222c2264617461223a7b226a6f625f6964223a22737563636565646564222c2274657874223a22c3a9f09f9880227d7d', NULL);
INSERT INTO public.bodies VALUES ('01a2ae6a-11c8-0000-0016-849dfba212ad', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431383a31353a31365a222c2264617461223a7b226a6f625f6964223a226661696c6564222c2274657874223a22c3a9f09f9880227d7d', NULL);
INSERT INTO public.bodies VALUES ('01a2ae6a-1216-0000-00e0-e7d256565381', '\x7b226576656e74223a2262617463682e6974656d2e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431383a31353a31365a222c2264617461223a7b226a6f625f6964223a226974656d5f31222c2262617463685f6964223a226f70656e227d7d', NULL);
INSERT INTO public.bodies VALUES ('01a2ae6a-1762-0000-000e-dddf811638b2', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431383a31353a31385a222c2264617461223a7b226a6f625f6964223a2263616e63656c6c6564222c2274657874223a22c3a9f09f9880227d7d', NULL);
INSERT INTO public.bodies VALUES ('01a2ae6a-179a-0000-0023-1ce23edc3617', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431383a31353a31385a222c2264617461223a7b226a6f625f6964223a227265747279696e67222c2274657874223a22c3a9f09f9880227d7d', NULL);
INSERT INTO public.bodies VALUES ('01a2ae6a-1d09-0000-0053-41d2ec38c4b2', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431383a31353a31395a222c2264617461223a7b226a6f625f6964223a2270656e64696e67222c2274657874223a22c3a9f09f9880227d7d', NULL);

INSERT INTO public.deliveries VALUES ('01a2ae6a-1191-0000-014f-47856b52bfec', '01a2ae6a-1191-0000-0023-9ae51f849a28', '01a2ae6a-1186-0000-0098-97fda3b1f612', '2026-12-25 18:15:16.625+00', '2026-12-25 18:15:16.66+00', NULL, NULL, NULL, 2, 1, 0, 0, 200, 16, NULL, 'acct_38797eeb2b05', 'succeeded', 'job.completed', 'routed', 'succeeded', NULL, 'http://127.0.0.1:37335', '\x2529aa8793fe4fd27fbff5544f09b9858077face9df626a9766cf6c3ad0f0b51');
INSERT INTO public.deliveries VALUES ('01a2ae6a-11c8-0000-010a-ab5140e02b29', '01a2ae6a-11c8-0000-0016-849dfba212ad', '01a2ae6a-1186-0000-0098-97fda3b1f612', '2026-12-25 18:15:16.68+00', '2026-12-25 18:15:16.741+00', NULL, NULL, NULL, 4, 2, 2, 0, 500, 1, 'http_status', 'acct_38797eeb2b05', 'failed', 'job.completed', 'routed', 'failed', NULL, 'http://127.0.0.1:37335', '\x2529aa8793fe4fd27fbff5544f09b9858077face9df626a9766cf6c3ad0f0b51');
INSERT INTO public.deliveries VALUES ('01a2ae6a-1762-0000-0170-665ae97d0c11', '01a2ae6a-1762-0000-000e-dddf811638b2', '01a2ae6a-1186-0000-0098-97fda3b1f612', '2026-12-25 18:15:18.114+00', '2026-12-25 18:15:18.161+00', NULL, NULL, NULL, 3, 1, 1, 0, 500, 9, 'http_status', 'acct_38797eeb2b05', 'cancelled', 'job.completed', 'routed', 'cancelled', NULL, 'http://127.0.0.1:37335', '\x2529aa8793fe4fd27fbff5544f09b9858077face9df626a9766cf6c3ad0f0b51');
INSERT INTO public.deliveries VALUES ('01a2ae6a-179a-0000-0110-fa8a7b79bc10', '01a2ae6a-179a-0000-0023-1ce23edc3617', '01a2ae6a-1186-0000-0098-97fda3b1f612', '2026-12-25 18:15:18.17+00', '2026-12-25 18:15:18.181+00', '2026-12-25 18:15:38.178+00', NULL, NULL, 2, 1, 1, 0, 500, 3, 'http_status', 'acct_38797eeb2b05', 'retrying', 'job.completed', 'routed', 'retrying', NULL, 'http://127.0.0.1:37335', '\x2529aa8793fe4fd27fbff5544f09b9858077face9df626a9766cf6c3ad0f0b51');
INSERT INTO public.deliveries VALUES ('01a2ae6a-1d09-0000-016d-324cb7fce392', '01a2ae6a-1d09-0000-0053-41d2ec38c4b2', '01a2ae6a-1186-0000-0098-97fda3b1f612', '2026-12-25 18:15:19.561+00', '2026-12-25 18:15:19.561+00', '2026-12-25 18:15:19.561+00', NULL, NULL, 1, 0, 0, 0, NULL, NULL, NULL, 'acct_38797eeb2b05', 'pending', 'job.completed', 'routed', 'pending', NULL, 'http://127.0.0.1:37335', '\x2529aa8793fe4fd27fbff5544f09b9858077face9df626a9766cf6c3ad0f0b51');

INSERT INTO public.delivery_stats VALUES ('2026-12-25 18:00:00+00', '01a2ae6a-1186-0000-0098-97fda3b1f612', 1, 1, 1, 1, 1, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 'acct_38797eeb2b05', 'hour');
INSERT INTO public.delivery_stats VALUES ('2026-12-25 18:15:00+00', '01a2ae6a-1186-0000-0098-97fda3b1f612', 1, 1, 1, 1, 1, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 'acct_38797eeb2b05', 'minute');

INSERT INTO public.encryption_check VALUES (true, '\x01862c4240f2383dd0741d50156495042d4e70e7d1a64252732100db03a698bdf92d0bc0116ee3164e3f30a9d5a4');

INSERT INTO public.endpoint_urls VALUES ('fe615522-8393-4f5f-b313-c2c302678a51', '01a2ae6a-1186-0000-0098-97fda3b1f612', '2529aa8793fe4fd27fbff5544f09b9858077face9df626a9766cf6c3ad0f0b51', '\x01249aaee65c9da17930f6930be2b642b0415b0b514be00b09359e258566ee1492fffd4277697e4eeaecb112be659f8a391d99d97197ecaf');

INSERT INTO public.endpoints VALUES ('01a2ae6a-1186-0000-0098-97fda3b1f612', 'acct_38797eeb2b05', '\x01931a4777c498d377c7d40e3e3c8b3583f25f92c7007c375e2c47dbd01595d840a01935a72cce6a5ac7e0002fdf0236840f1db83d499e84', 'http://127.0.0.1:37335', '2529aa8793fe4fd27fbff5544f09b9858077face9df626a9766cf6c3ad0f0b51', '\x01d7c718b54f4a3a7d635999950575dca29ac5d4ae670167e25fdb55682c8c94890d0b869d8afda09488bc793bfb1a6305fe', NULL, true, NULL, NULL, NULL, NULL, NULL, 1, '2026-12-25 18:15:16.614+00', '2026-12-25 18:15:16.614+00');

INSERT INTO public.event_counter VALUES (true, 16);

INSERT INTO public.events VALUES (1, '2026-12-25 18:15:16.584+00', 1, 'acct:acct_38797eeb2b05', 'AccountCreated', 'acct_38797eeb2b05', 'key_00000000000000000000000000000000', '{"name":null,"secret_imported":true}');
INSERT INTO public.events VALUES (2, '2026-12-25 18:15:16.614+00', 1, 'ep_01a2ae6a11860000009897fda3b1f612', 'EndpointCreated', 'acct_38797eeb2b05', 'key_00000000000000000000000000000000', '{"origin":"http://127.0.0.1:37335","url_sha256":"2529aa8793fe4fd27fbff5544f09b9858077face9df626a9766cf6c3ad0f0b51","event_types":null,"enabled":true,"rate_limit":null,"header_names":["X-Stored"]}');
INSERT INTO public.events VALUES (3, '2026-12-25 18:15:16.625+00', 1, 'dlv_01a2ae6a11910000014f47856b52bfec', 'DeliveryRequested', 'acct_38797eeb2b05', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2ae6a1191000000239ae51f849a28","event":"job.completed","job_id":"succeeded","endpoint_id":"ep_01a2ae6a11860000009897fda3b1f612","origin":"http://127.0.0.1:37335","url_sha256":"2529aa8793fe4fd27fbff5544f09b9858077face9df626a9766cf6c3ad0f0b51","body_sha256":"11bae78119a48d44246849db115a02dcbc7b8f413c1631e63367baea5d055c42","message":{"timestamp":"2026-12-25T18:15:16Z"}}');
INSERT INTO public.events VALUES (4, '2026-12-25 18:15:16.66+00', 2, 'dlv_01a2ae6a11910000014f47856b52bfec', 'AttemptSucceeded', 'acct_38797eeb2b05', 'system', '{"number":1,"trigger":"automatic","origin":"http://127.0.0.1:37335","url_sha256":"2529aa8793fe4fd27fbff5544f09b9858077face9df626a9766cf6c3ad0f0b51","started_at":"2026-12-25T18:15:16.642Z","duration_ms":16,"status_code":200}');
INSERT INTO public.events VALUES (5, '2026-12-25 18:15:16.68+00', 1, 'dlv_01a2ae6a11c80000010aab5140e02b29', 'DeliveryRequested', 'acct_38797eeb2b05', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2ae6a11c800000016849dfba212ad","event":"job.completed","job_id":"failed","endpoint_id":"ep_01a2ae6a11860000009897fda3b1f612","origin":"http://127.0.0.1:37335","url_sha256":"2529aa8793fe4fd27fbff5544f09b9858077face9df626a9766cf6c3ad0f0b51","body_sha256":"5587b76a1a836018a085975cdf9e5d3c23a41bad8546b17852f5b2c8ee9efa3e","message":{"timestamp":"2026-12-25T18:15:16Z"}}');
INSERT INTO public.events VALUES (6, '2026-12-25 18:15:16.701+00', 2, 'dlv_01a2ae6a11c80000010aab5140e02b29', 'AttemptFailed', 'acct_38797eeb2b05', 'system', '{"number":1,"trigger":"automatic","origin":"http://127.0.0.1:37335","url_sha256":"2529aa8793fe4fd27fbff5544f09b9858077face9df626a9766cf6c3ad0f0b51","started_at":"2026-12-25T18:15:16.685Z","duration_ms":3,"status_code":500,"response_sha256":"58edb31a86a5ceff7a0947c21199d00200b89217e7eb62fef231e9b251020d6c","error":"http_status","error_message":"The receiver answered 500. Only a 2xx status counts as delivered.","next_attempt_at":"2026-12-25T18:15:16.689Z"}');
INSERT INTO public.events VALUES (7, '2026-12-25 18:15:16.741+00', 3, 'dlv_01a2ae6a11c80000010aab5140e02b29', 'AttemptFailed', 'acct_38797eeb2b05', 'system', '{"number":2,"trigger":"automatic","origin":"http://127.0.0.1:37335","url_sha256":"2529aa8793fe4fd27fbff5544f09b9858077face9df626a9766cf6c3ad0f0b51","started_at":"2026-12-25T18:15:16.710Z","duration_ms":1,"status_code":500,"response_sha256":"58edb31a86a5ceff7a0947c21199d00200b89217e7eb62fef231e9b251020d6c","error":"http_status","error_message":"The receiver answered 500. Only a 2xx status counts as delivered.","next_attempt_at":null}');
INSERT INTO public.events VALUES (8, '2026-12-25 18:15:16.741+00', 4, 'dlv_01a2ae6a11c80000010aab5140e02b29', 'DeliveryFailed', 'acct_38797eeb2b05', 'system', '{"reason":"retries_exhausted"}');
INSERT INTO public.events VALUES (9, '2026-12-25 18:15:16.758+00', 1, 'bat_ffb986d76b0eac517318fefba0b79d26', 'BatchItemsCounted', 'acct_38797eeb2b05', 'system', '{"batch_id":"open","completed":1,"failed":0,"size":2}');
INSERT INTO public.events VALUES (10, '2026-12-25 18:15:16.758+00', 1, 'msg_01a2ae6a1216000000e0e7d256565381', 'MessageSkipped', 'acct_38797eeb2b05', 'key_00000000000000000000000000000000', '{"event":"batch.item.completed","job_id":"item_1","batch_id":"open","reason":"not_subscribed","detail":"No enabled endpoint wants batch.item.completed.","body_sha256":"380db66906336c2c8395a4814c7998bce906f93c513415b88254a2b36dcc9200","message":{"timestamp":"2026-12-25T18:15:16Z"}}');
INSERT INTO public.events VALUES (11, '2026-12-25 18:15:18.114+00', 1, 'dlv_01a2ae6a176200000170665ae97d0c11', 'DeliveryRequested', 'acct_38797eeb2b05', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2ae6a17620000000edddf811638b2","event":"job.completed","job_id":"cancelled","endpoint_id":"ep_01a2ae6a11860000009897fda3b1f612","origin":"http://127.0.0.1:37335","url_sha256":"2529aa8793fe4fd27fbff5544f09b9858077face9df626a9766cf6c3ad0f0b51","body_sha256":"f2e9cb376561063277e72037222e96d7d61fc1eb50378a4e9574e644e806c945","message":{"timestamp":"2026-12-25T18:15:18Z"}}');
INSERT INTO public.events VALUES (12, '2026-12-25 18:15:18.141+00', 2, 'dlv_01a2ae6a176200000170665ae97d0c11', 'AttemptFailed', 'acct_38797eeb2b05', 'system', '{"number":1,"trigger":"automatic","origin":"http://127.0.0.1:37335","url_sha256":"2529aa8793fe4fd27fbff5544f09b9858077face9df626a9766cf6c3ad0f0b51","started_at":"2026-12-25T18:15:18.130Z","duration_ms":9,"status_code":500,"response_sha256":"58edb31a86a5ceff7a0947c21199d00200b89217e7eb62fef231e9b251020d6c","error":"http_status","error_message":"The receiver answered 500. Only a 2xx status counts as delivered.","next_attempt_at":"2026-12-25T18:15:38.139Z"}');
INSERT INTO public.events VALUES (13, '2026-12-25 18:15:18.161+00', 3, 'dlv_01a2ae6a176200000170665ae97d0c11', 'DeliveryCancelled', 'acct_38797eeb2b05', 'key_00000000000000000000000000000000', '{"reason":"requested"}');
INSERT INTO public.events VALUES (14, '2026-12-25 18:15:18.17+00', 1, 'dlv_01a2ae6a179a00000110fa8a7b79bc10', 'DeliveryRequested', 'acct_38797eeb2b05', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2ae6a179a000000231ce23edc3617","event":"job.completed","job_id":"retrying","endpoint_id":"ep_01a2ae6a11860000009897fda3b1f612","origin":"http://127.0.0.1:37335","url_sha256":"2529aa8793fe4fd27fbff5544f09b9858077face9df626a9766cf6c3ad0f0b51","body_sha256":"92ac146f5c12a88e59134a391da5e0e2edfdee3bbecc2670ec3ba995d311223a","message":{"timestamp":"2026-12-25T18:15:18Z"}}');
INSERT INTO public.events VALUES (15, '2026-12-25 18:15:18.181+00', 2, 'dlv_01a2ae6a179a00000110fa8a7b79bc10', 'AttemptFailed', 'acct_38797eeb2b05', 'system', '{"number":1,"trigger":"automatic","origin":"http://127.0.0.1:37335","url_sha256":"2529aa8793fe4fd27fbff5544f09b9858077face9df626a9766cf6c3ad0f0b51","started_at":"2026-12-25T18:15:18.175Z","duration_ms":3,"status_code":500,"response_sha256":"58edb31a86a5ceff7a0947c21199d00200b89217e7eb62fef231e9b251020d6c","error":"http_status","error_message":"The receiver answered 500. Only a 2xx status counts as delivered.","next_attempt_at":"2026-12-25T18:15:38.178Z"}');
INSERT INTO public.events VALUES (16, '2026-12-25 18:15:19.561+00', 1, 'dlv_01a2ae6a1d090000016d324cb7fce392', 'DeliveryRequested', 'acct_38797eeb2b05', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2ae6a1d090000005341d2ec38c4b2","event":"job.completed","job_id":"pending","endpoint_id":"ep_01a2ae6a11860000009897fda3b1f612","origin":"http://127.0.0.1:37335","url_sha256":"2529aa8793fe4fd27fbff5544f09b9858077face9df626a9766cf6c3ad0f0b51","body_sha256":"10441f3387165f9319923d083496f3f0565fca8db6bec6411f79906d5e5133be","message":{"timestamp":"2026-12-25T18:15:19Z"}}');

INSERT INTO public.health_cursor VALUES (true, 0);

INSERT INTO public.messages VALUES ('01a2ae6a-1191-0000-0023-9ae51f849a28', 'a70012c7-2435-672d-7d31-7d8945e9a0de', '2026-12-25 18:15:16.625+00', '2026-12-25 18:15:16+00', NULL, false, false, 'acct_38797eeb2b05', 'accepted', 'job.completed', 'succeeded', NULL, NULL, NULL, '{01a2ae6a-1191-0000-014f-47856b52bfec}');
INSERT INTO public.messages VALUES ('01a2ae6a-11c8-0000-0016-849dfba212ad', 'b86b8b82-3dfa-0719-8817-c2972e7b2762', '2026-12-25 18:15:16.68+00', '2026-12-25 18:15:16+00', NULL, false, false, 'acct_38797eeb2b05', 'accepted', 'job.completed', 'failed', NULL, NULL, NULL, '{01a2ae6a-11c8-0000-010a-ab5140e02b29}');
INSERT INTO public.messages VALUES ('01a2ae6a-1216-0000-00e0-e7d256565381', '3053a882-d5c8-1d83-1313-d090816d9a85', '2026-12-25 18:15:16.758+00', '2026-12-25 18:15:16+00', NULL, false, false, 'acct_38797eeb2b05', 'skipped', 'batch.item.completed', 'item_1', 'open', 'not_subscribed', 'No enabled endpoint wants batch.item.completed.', '{}');
INSERT INTO public.messages VALUES ('01a2ae6a-1762-0000-000e-dddf811638b2', '85aeb93c-e178-8e77-2b78-ebff55f0ec8f', '2026-12-25 18:15:18.114+00', '2026-12-25 18:15:18+00', NULL, false, false, 'acct_38797eeb2b05', 'accepted', 'job.completed', 'cancelled', NULL, NULL, NULL, '{01a2ae6a-1762-0000-0170-665ae97d0c11}');
INSERT INTO public.messages VALUES ('01a2ae6a-179a-0000-0023-1ce23edc3617', '0a3f24be-0cf2-8cb8-16e4-b73e030dea47', '2026-12-25 18:15:18.17+00', '2026-12-25 18:15:18+00', NULL, false, false, 'acct_38797eeb2b05', 'accepted', 'job.completed', 'retrying', NULL, NULL, NULL, '{01a2ae6a-179a-0000-0110-fa8a7b79bc10}');
INSERT INTO public.messages VALUES ('01a2ae6a-1d09-0000-0053-41d2ec38c4b2', '3ebeca31-016d-2658-54bb-077d90520fe5', '2026-12-25 18:15:19.561+00', '2026-12-25 18:15:19+00', NULL, false, false, 'acct_38797eeb2b05', 'accepted', 'job.completed', 'pending', NULL, NULL, NULL, '{01a2ae6a-1d09-0000-016d-324cb7fce392}');

INSERT INTO public.migrations VALUES (1, 1798156800000, 'CreateEncryptionCheck1798156800000');
INSERT INTO public.migrations VALUES (2, 1798156800001, 'CreateEvents1798156800001');
INSERT INTO public.migrations VALUES (3, 1798156801000, 'CreateAccounts1798156801000');
INSERT INTO public.migrations VALUES (4, 1798156802000, 'CreateDeliveries1798156802000');
INSERT INTO public.migrations VALUES (5, 1798156803000, 'CreateMessages1798156803000');
INSERT INTO public.migrations VALUES (6, 1798156803500, 'IndexErasure1798156803500');
INSERT INTO public.migrations VALUES (7, 1798156804000, 'CreateRateLimits1798156804000');
INSERT INTO public.migrations VALUES (8, 1798156804001, 'CreateEndpointHealth1798156804001');
INSERT INTO public.migrations VALUES (9, 1798156805000, 'CreateAuditTree1798156805000');

INSERT INTO public.queue VALUES ('01a2ae6a-179a-0000-0110-fa8a7b79bc10', '01a2ae6a-179a-0000-0023-1ce23edc3617', '01a2ae6a-1186-0000-0098-97fda3b1f612', '2026-12-25 18:15:38.178+00', NULL, NULL, 2, false, true, 'waiting', 'acct_38797eeb2b05', 'job.completed', 'http://127.0.0.1:37335', '\x2529aa8793fe4fd27fbff5544f09b9858077face9df626a9766cf6c3ad0f0b51', NULL);
INSERT INTO public.queue VALUES ('01a2ae6a-1d09-0000-016d-324cb7fce392', '01a2ae6a-1d09-0000-0053-41d2ec38c4b2', '01a2ae6a-1186-0000-0098-97fda3b1f612', '2026-12-25 18:15:19.561+00', NULL, NULL, 1, false, true, 'ready', 'acct_38797eeb2b05', 'job.completed', 'http://127.0.0.1:37335', '\x2529aa8793fe4fd27fbff5544f09b9858077face9df626a9766cf6c3ad0f0b51', NULL);

INSERT INTO public.responses VALUES ('01a2ae6a-11c8-0000-010a-ab5140e02b29', 1, '\x53746f72656420726573706f6e7365');
INSERT INTO public.responses VALUES ('01a2ae6a-11c8-0000-010a-ab5140e02b29', 2, '\x53746f72656420726573706f6e7365');
INSERT INTO public.responses VALUES ('01a2ae6a-1762-0000-0170-665ae97d0c11', 1, '\x53746f72656420726573706f6e7365');
INSERT INTO public.responses VALUES ('01a2ae6a-179a-0000-0110-fa8a7b79bc10', 1, '\x53746f72656420726573706f6e7365');

SELECT pg_catalog.setval('public.migrations_id_seq', 9, true);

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
    ADD CONSTRAINT bodies_pkey PRIMARY KEY (message_id) WITH (fillfactor='100');

ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.delivery_stats
    ADD CONSTRAINT delivery_stats_pkey PRIMARY KEY (account_id, grain, bucket, endpoint_id);

ALTER TABLE ONLY public.encryption_check
    ADD CONSTRAINT encryption_check_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.endpoint_health
    ADD CONSTRAINT endpoint_health_pkey PRIMARY KEY (endpoint_id);

ALTER TABLE ONLY public.endpoint_urls
    ADD CONSTRAINT endpoint_urls_endpoint_id_url_sha256_key UNIQUE (endpoint_id, url_sha256);

ALTER TABLE ONLY public.endpoint_urls
    ADD CONSTRAINT endpoint_urls_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.endpoints
    ADD CONSTRAINT endpoints_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.event_counter
    ADD CONSTRAINT event_counter_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY ("position") WITH (fillfactor='100');

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_stream_version UNIQUE (stream, version);

ALTER TABLE ONLY public.health_cursor
    ADD CONSTRAINT health_cursor_pkey PRIMARY KEY (only_row);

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

CREATE INDEX endpoint_health_failing ON public.endpoint_health USING btree (failing_since) WHERE (failing_since IS NOT NULL);

CREATE INDEX endpoints_by_account ON public.endpoints USING btree (account_id, id) WHERE (deleted_at IS NULL);

CREATE INDEX endpoints_draining ON public.endpoints USING btree (draining_since) WHERE (draining_since IS NOT NULL);

CREATE INDEX endpoints_ever_of_account ON public.endpoints USING btree (account_id);

CREATE INDEX events_by_account ON public.events USING btree (account_id, (("position" >> 12)));

CREATE INDEX events_by_erased_message ON public.events USING gin ((((data)::jsonb -> 'message_ids'::text))) WITH (fastupdate=off) WHERE ("left"(stream, 4) = 'era_'::text);

CREATE INDEX events_by_time ON public.events USING btree ((("position" / 4096)), occurred_at);

CREATE INDEX events_by_type ON public.events USING btree (type, (("position" >> 12)));

CREATE INDEX messages_by_batch ON public.messages USING btree (batch_id, id) WHERE (batch_id IS NOT NULL);

CREATE INDEX messages_by_job ON public.messages USING btree (job_id, COALESCE(batch_id, ''::text)) WHERE (job_id IS NOT NULL);

CREATE INDEX messages_listed ON public.messages USING btree (account_id, status, event, id);

CREATE INDEX queue_leased ON public.queue USING btree (due_at) WHERE (state = 'leased'::text);

CREATE INDEX queue_ready ON public.queue USING btree (account_id, lane, due_at) WHERE (state = 'ready'::text);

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
