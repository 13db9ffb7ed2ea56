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

INSERT INTO public.accounts VALUES ('acct_4c0d4f798028', NULL, '\x016e9fb84bd2e195a3ff9c9cae16f956628e3a741eddb23653ee557cb906499e3e92f04393f5d1e7bbbb42025387c7c4c9ada21fbf70015f536b', NULL, NULL, 1, '2026-12-25 18:03:03.606+00', '2026-12-25 18:03:03.606+00');

INSERT INTO public.audit_checkpoint VALUES (true, 16, 'eIy443hekyLOQKlHxkQ2mo/R+mlDD/sw6KfxVPIiol0=', 'pdfrelay-webhooks
16
eIy443hekyLOQKlHxkQ2mo/R+mlDD/sw6KfxVPIiol0=

— pdfrelay-webhooks 5gKeUGthS0ycJo7smezwvL+QeLkfpVe1xQz2xjV4Pmv3NhEvrlBLoMkaXEglhg9gJpRIOQj2cJuRZG46U/WjMjmZ4QY=
', 'gTl3Dqh9F19Wo1Rmw0x+zMuNipG07jeiXfYPW4/Js5Q=', NULL);

INSERT INTO public.audit_tiles VALUES (0, 0, '\xf37bd98cf5c5a1868fa24f1520fdbafc87423599abd88c04749a61350a33f94ddc4c4eb6e8187780fb3ea331e2c054469ff943a77c8829a0d896a9f8a48dc853772263884bd2eed05295eba2f5f47c347eb1be9f89ff61e17616402eff6e4583af3aa8c54e197204cdb292ac8101fadb5eca179b26abf1442dd55df68bf13a321f36ef65b6b2ec384d510d6619cabe525c6ebeb86ab0caf1d2f14429a42b4b3c0626b4702c57a3b6b4376d4fffb9e92a9110c628acaf0980accbce09430ea088a996f2d3e7411542a2bbd117d20fb38ab05082c07085251e6dad39bf3d5daef0652edd046db031b0a3f5667da93c5be46d5450e92c6657d9b78ea9c69080bb9cdc8ed489e8b13e72eb2e011b41d7ef9bd23d20532ca284793460fe33a0b60a15137833a0c4fad871c2ac68ea442af6cff04eda0493996d9af13746c8d646b4e5e364bf0197d96e7c0e75ff2d9dcc6e5801b5ca0a5c680837432365b23e16eab72e6dfeecf6eff53a9f345861bb0f431cd5e2fe619a44040d5a0e0b40c59f16c0f0a04aaa6ebc536f992b49595af6a103c2e59c7e33b3c21c743f0ba586ba86538408af322e93b40bbc0f9f021d175e6428441bc2d6f159a526e751ff938b974daba8d28a2ec2250ace0ee404aae23bcebcf413b66de386b88926ed75bfed5e9894bd81d4a3cea4e51bfa6c03e7afa5711fe8ff5e5bd1e2c224d1df02892097e9');

INSERT INTO public.batches VALUES ('2ebe400b-5b8a-b741-8a45-7e84c0bf6a5d', '2026-12-25 18:03:04.01+00', '2026-12-25 18:03:04.01+00', 2, 1, 1, 0, NULL, NULL, 'acct_4c0d4f798028', 'open');

INSERT INTO public.bodies VALUES ('01a2ae5e-e2a4-0000-00e9-2dd5fc802d00', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431383a30333a30335a222c2264617461223a7b226a6f625f6964223a22737563636565646564222c2274657874223a22c3a9f09f9880227d7d', NULL);
INSERT INTO public.bodies VALUES ('01a2ae5e-e333-0000-0080-23de9edc0372', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431383a30333a30335a222c2264617461223a7b226a6f625f6964223a226661696c6564222c2274657874223a22c3a9f09f9880227d7d', NULL);
INSERT INTO public.bodies VALUES ('01a2ae5e-e3ca-0000-00e7-ea7211af7555', '\x7b226576656e74223a2262617463682e6974656d2e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431383a30333a30345a222c2264617461223a7b226a6f625f6964223a226974656d5f31222c2262617463685f6964223a226f70656e227d7d', NULL);
INSERT INTO public.bodies VALUES ('01a2ae5e-eb1c-0000-00df-9a0e2d7c2fe8', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431383a30333a30355a222c2264617461223a7b226a6f625f6964223a2263616e63656c6c6564222c2274657874223a22c3a9f09f9880227d7d', NULL);
INSERT INTO public.bodies VALUES ('01a2ae5e-eb90-0000-0055-d08b8e8ed287', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431383a30333a30365a222c2264617461223a7b226a6f625f6964223a227265747279696e67222c2274657874223a22c3a9f09f9880227d7d', NULL);
INSERT INTO public.bodies VALUES ('01a2ae5e-f392-0000-003c-b42f40c4a984', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431383a30333a30385a222c2264617461223a7b226a6f625f6964223a2270656e64696e67222c2274657874223a22c3a9f09f9880227d7d', NULL);

INSERT INTO public.deliveries VALUES ('01a2ae5e-e2a4-0000-016b-92cd30d84a61', '01a2ae5e-e2a4-0000-00e9-2dd5fc802d00', '01a2ae5e-e276-0000-00df-ea94db4c20fb', '2026-12-25 18:03:03.716+00', '2026-12-25 18:03:03.812+00', NULL, NULL, NULL, 2, 1, 0, 0, 200, 49, NULL, 'acct_4c0d4f798028', 'succeeded', 'job.completed', 'routed', 'succeeded', NULL, 'http://127.0.0.1:44635', '\xabbe9319252537377031b17913c72a076904038b792493cb099eda246c1da393');
INSERT INTO public.deliveries VALUES ('01a2ae5e-e333-0000-015b-2f7b3ec294f7', '01a2ae5e-e333-0000-0080-23de9edc0372', '01a2ae5e-e276-0000-00df-ea94db4c20fb', '2026-12-25 18:03:03.859+00', '2026-12-25 18:03:03.953+00', NULL, NULL, NULL, 4, 2, 2, 0, 500, 2, 'http_status', 'acct_4c0d4f798028', 'failed', 'job.completed', 'routed', 'failed', NULL, 'http://127.0.0.1:44635', '\xabbe9319252537377031b17913c72a076904038b792493cb099eda246c1da393');
INSERT INTO public.deliveries VALUES ('01a2ae5e-eb1c-0000-0185-b2b5f196b3f5', '01a2ae5e-eb1c-0000-00df-9a0e2d7c2fe8', '01a2ae5e-e276-0000-00df-ea94db4c20fb', '2026-12-25 18:03:05.884+00', '2026-12-25 18:03:05.981+00', NULL, NULL, NULL, 3, 1, 1, 0, 500, 18, 'http_status', 'acct_4c0d4f798028', 'cancelled', 'job.completed', 'routed', 'cancelled', NULL, 'http://127.0.0.1:44635', '\xabbe9319252537377031b17913c72a076904038b792493cb099eda246c1da393');
INSERT INTO public.deliveries VALUES ('01a2ae5e-eb90-0000-011a-49d12d073581', '01a2ae5e-eb90-0000-0055-d08b8e8ed287', '01a2ae5e-e276-0000-00df-ea94db4c20fb', '2026-12-25 18:03:06+00', '2026-12-25 18:03:06.023+00', '2026-12-25 18:03:26.023+00', NULL, NULL, 2, 1, 1, 0, 500, 10, 'http_status', 'acct_4c0d4f798028', 'retrying', 'job.completed', 'routed', 'retrying', NULL, 'http://127.0.0.1:44635', '\xabbe9319252537377031b17913c72a076904038b792493cb099eda246c1da393');
INSERT INTO public.deliveries VALUES ('01a2ae5e-f392-0000-0128-81cadec53cc2', '01a2ae5e-f392-0000-003c-b42f40c4a984', '01a2ae5e-e276-0000-00df-ea94db4c20fb', '2026-12-25 18:03:08.05+00', '2026-12-25 18:03:08.05+00', '2026-12-25 18:03:08.05+00', NULL, NULL, 1, 0, 0, 0, NULL, NULL, NULL, 'acct_4c0d4f798028', 'pending', 'job.completed', 'routed', 'pending', NULL, 'http://127.0.0.1:44635', '\xabbe9319252537377031b17913c72a076904038b792493cb099eda246c1da393');

INSERT INTO public.delivery_stats VALUES ('2026-12-25 18:00:00+00', '01a2ae5e-e276-0000-00df-ea94db4c20fb', 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 'acct_4c0d4f798028', 'hour');
INSERT INTO public.delivery_stats VALUES ('2026-12-25 18:03:00+00', '01a2ae5e-e276-0000-00df-ea94db4c20fb', 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 'acct_4c0d4f798028', 'minute');

INSERT INTO public.encryption_check VALUES (true, '\x01c1033fb043c0c1f94fb7379f39892b136e1c2ec967784fd4d34950bafbb8b6a07438e20b796c432c9ac64fa956');

INSERT INTO public.endpoint_urls VALUES ('9f580b89-2e12-49af-afd8-58f192a956d4', '01a2ae5e-e276-0000-00df-ea94db4c20fb', 'abbe9319252537377031b17913c72a076904038b792493cb099eda246c1da393', '\x01b294d5e15e37bf6a4eb057ac15b8368016010f55e4a0098db6cb601d7d4e649f86cca633a53feb715b81b9ffa552c4d18089ad710bd845');

INSERT INTO public.endpoints VALUES ('01a2ae5e-e276-0000-00df-ea94db4c20fb', 'acct_4c0d4f798028', '\x01c0d698e3e7c6429669836a6746c394cfa05735ce5577ddc60d4905718ad6cbeb871f3a880ccca8288a42a388b7f88e02ec7160a3b37b91', 'http://127.0.0.1:44635', 'abbe9319252537377031b17913c72a076904038b792493cb099eda246c1da393', '\x01d139cea9cd05dc188d32e37d05a7a1d4bf65dc592b85cc91201d4739b10ee7e29a0212fb514fd244f8473e31884c69e60e', NULL, true, NULL, NULL, NULL, NULL, NULL, 1, '2026-12-25 18:03:03.67+00', '2026-12-25 18:03:03.67+00');

INSERT INTO public.event_counter VALUES (true, 16);

INSERT INTO public.events VALUES (1, '2026-12-25 18:03:03.606+00', 1, 'acct:acct_4c0d4f798028', 'AccountCreated', 'acct_4c0d4f798028', 'key_00000000000000000000000000000000', '{"name":null,"secret_imported":true}');
INSERT INTO public.events VALUES (2, '2026-12-25 18:03:03.67+00', 1, 'ep_01a2ae5ee276000000dfea94db4c20fb', 'EndpointCreated', 'acct_4c0d4f798028', 'key_00000000000000000000000000000000', '{"origin":"http://127.0.0.1:44635","url_sha256":"abbe9319252537377031b17913c72a076904038b792493cb099eda246c1da393","event_types":null,"enabled":true,"rate_limit":null,"header_names":["X-Stored"]}');
INSERT INTO public.events VALUES (3, '2026-12-25 18:03:03.716+00', 1, 'dlv_01a2ae5ee2a40000016b92cd30d84a61', 'DeliveryRequested', 'acct_4c0d4f798028', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2ae5ee2a4000000e92dd5fc802d00","event":"job.completed","job_id":"succeeded","endpoint_id":"ep_01a2ae5ee276000000dfea94db4c20fb","origin":"http://127.0.0.1:44635","url_sha256":"abbe9319252537377031b17913c72a076904038b792493cb099eda246c1da393","body_sha256":"3eda256d715895a0eeb27be5f17473411f0b58f9a7233a77484645a5725b6a70","message":{"timestamp":"2026-12-25T18:03:03Z"}}');
INSERT INTO public.events VALUES (4, '2026-12-25 18:03:03.812+00', 2, 'dlv_01a2ae5ee2a40000016b92cd30d84a61', 'AttemptSucceeded', 'acct_4c0d4f798028', 'system', '{"number":1,"trigger":"automatic","origin":"http://127.0.0.1:44635","url_sha256":"abbe9319252537377031b17913c72a076904038b792493cb099eda246c1da393","started_at":"2026-12-25T18:03:03.758Z","duration_ms":49,"status_code":200}');
INSERT INTO public.events VALUES (5, '2026-12-25 18:03:03.859+00', 1, 'dlv_01a2ae5ee3330000015b2f7b3ec294f7', 'DeliveryRequested', 'acct_4c0d4f798028', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2ae5ee3330000008023de9edc0372","event":"job.completed","job_id":"failed","endpoint_id":"ep_01a2ae5ee276000000dfea94db4c20fb","origin":"http://127.0.0.1:44635","url_sha256":"abbe9319252537377031b17913c72a076904038b792493cb099eda246c1da393","body_sha256":"57ab33f48cdec41bb3b84ece0f1b382f3132f1adef7ff7a93934c88cf5850683","message":{"timestamp":"2026-12-25T18:03:03Z"}}');
INSERT INTO public.events VALUES (6, '2026-12-25 18:03:03.896+00', 2, 'dlv_01a2ae5ee3330000015b2f7b3ec294f7', 'AttemptFailed', 'acct_4c0d4f798028', 'system', '{"number":1,"trigger":"automatic","origin":"http://127.0.0.1:44635","url_sha256":"abbe9319252537377031b17913c72a076904038b792493cb099eda246c1da393","started_at":"2026-12-25T18:03:03.887Z","duration_ms":9,"status_code":500,"response_sha256":"58edb31a86a5ceff7a0947c21199d00200b89217e7eb62fef231e9b251020d6c","error":"http_status","error_message":"The receiver answered 500. Only a 2xx status counts as delivered.","next_attempt_at":"2026-12-25T18:03:03.897Z"}');
INSERT INTO public.events VALUES (7, '2026-12-25 18:03:03.953+00', 3, 'dlv_01a2ae5ee3330000015b2f7b3ec294f7', 'AttemptFailed', 'acct_4c0d4f798028', 'system', '{"number":2,"trigger":"automatic","origin":"http://127.0.0.1:44635","url_sha256":"abbe9319252537377031b17913c72a076904038b792493cb099eda246c1da393","started_at":"2026-12-25T18:03:03.951Z","duration_ms":2,"status_code":500,"response_sha256":"58edb31a86a5ceff7a0947c21199d00200b89217e7eb62fef231e9b251020d6c","error":"http_status","error_message":"The receiver answered 500. Only a 2xx status counts as delivered.","next_attempt_at":null}');
INSERT INTO public.events VALUES (8, '2026-12-25 18:03:03.953+00', 4, 'dlv_01a2ae5ee3330000015b2f7b3ec294f7', 'DeliveryFailed', 'acct_4c0d4f798028', 'system', '{"reason":"retries_exhausted"}');
INSERT INTO public.events VALUES (9, '2026-12-25 18:03:04.01+00', 1, 'bat_2ebe400b5b8ab7418a457e84c0bf6a5d', 'BatchItemsCounted', 'acct_4c0d4f798028', 'system', '{"batch_id":"open","completed":1,"failed":0,"size":2}');
INSERT INTO public.events VALUES (10, '2026-12-25 18:03:04.01+00', 1, 'msg_01a2ae5ee3ca000000e7ea7211af7555', 'MessageSkipped', 'acct_4c0d4f798028', 'key_00000000000000000000000000000000', '{"event":"batch.item.completed","job_id":"item_1","batch_id":"open","reason":"not_subscribed","detail":"No enabled endpoint wants batch.item.completed.","body_sha256":"fe0e4d401f0b34d70c62ffe37ae15b415048c67f35990d87fc9fa65992300342","message":{"timestamp":"2026-12-25T18:03:04Z"}}');
INSERT INTO public.events VALUES (11, '2026-12-25 18:03:05.884+00', 1, 'dlv_01a2ae5eeb1c00000185b2b5f196b3f5', 'DeliveryRequested', 'acct_4c0d4f798028', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2ae5eeb1c000000df9a0e2d7c2fe8","event":"job.completed","job_id":"cancelled","endpoint_id":"ep_01a2ae5ee276000000dfea94db4c20fb","origin":"http://127.0.0.1:44635","url_sha256":"abbe9319252537377031b17913c72a076904038b792493cb099eda246c1da393","body_sha256":"88b5113890a5dacca39dc0cd93c069268df28a6523ee82eca16d9380fa5447c2","message":{"timestamp":"2026-12-25T18:03:05Z"}}');
INSERT INTO public.events VALUES (12, '2026-12-25 18:03:05.946+00', 2, 'dlv_01a2ae5eeb1c00000185b2b5f196b3f5', 'AttemptFailed', 'acct_4c0d4f798028', 'system', '{"number":1,"trigger":"automatic","origin":"http://127.0.0.1:44635","url_sha256":"abbe9319252537377031b17913c72a076904038b792493cb099eda246c1da393","started_at":"2026-12-25T18:03:05.925Z","duration_ms":18,"status_code":500,"response_sha256":"58edb31a86a5ceff7a0947c21199d00200b89217e7eb62fef231e9b251020d6c","error":"http_status","error_message":"The receiver answered 500. Only a 2xx status counts as delivered.","next_attempt_at":"2026-12-25T18:03:25.943Z"}');
INSERT INTO public.events VALUES (13, '2026-12-25 18:03:05.981+00', 3, 'dlv_01a2ae5eeb1c00000185b2b5f196b3f5', 'DeliveryCancelled', 'acct_4c0d4f798028', 'key_00000000000000000000000000000000', '{"reason":"requested"}');
INSERT INTO public.events VALUES (14, '2026-12-25 18:03:06+00', 1, 'dlv_01a2ae5eeb900000011a49d12d073581', 'DeliveryRequested', 'acct_4c0d4f798028', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2ae5eeb9000000055d08b8e8ed287","event":"job.completed","job_id":"retrying","endpoint_id":"ep_01a2ae5ee276000000dfea94db4c20fb","origin":"http://127.0.0.1:44635","url_sha256":"abbe9319252537377031b17913c72a076904038b792493cb099eda246c1da393","body_sha256":"66edcbbc10ac11ae317fb8487aef8213893321d3d251406421b036745911c0d1","message":{"timestamp":"2026-12-25T18:03:06Z"}}');
INSERT INTO public.events VALUES (15, '2026-12-25 18:03:06.023+00', 2, 'dlv_01a2ae5eeb900000011a49d12d073581', 'AttemptFailed', 'acct_4c0d4f798028', 'system', '{"number":1,"trigger":"automatic","origin":"http://127.0.0.1:44635","url_sha256":"abbe9319252537377031b17913c72a076904038b792493cb099eda246c1da393","started_at":"2026-12-25T18:03:06.013Z","duration_ms":10,"status_code":500,"response_sha256":"58edb31a86a5ceff7a0947c21199d00200b89217e7eb62fef231e9b251020d6c","error":"http_status","error_message":"The receiver answered 500. Only a 2xx status counts as delivered.","next_attempt_at":"2026-12-25T18:03:26.023Z"}');
INSERT INTO public.events VALUES (16, '2026-12-25 18:03:08.05+00', 1, 'dlv_01a2ae5ef3920000012881cadec53cc2', 'DeliveryRequested', 'acct_4c0d4f798028', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2ae5ef3920000003cb42f40c4a984","event":"job.completed","job_id":"pending","endpoint_id":"ep_01a2ae5ee276000000dfea94db4c20fb","origin":"http://127.0.0.1:44635","url_sha256":"abbe9319252537377031b17913c72a076904038b792493cb099eda246c1da393","body_sha256":"c9ca06897b40c7813625d249bbc526c5029b7ffa2c66e1a5bf3ec8406d4a3bf1","message":{"timestamp":"2026-12-25T18:03:08Z"}}');

INSERT INTO public.health_cursor VALUES (true, 0);

INSERT INTO public.messages VALUES ('01a2ae5e-e2a4-0000-00e9-2dd5fc802d00', '19c98f79-e6fe-9d66-ac98-7d66b0228c71', '2026-12-25 18:03:03.716+00', '2026-12-25 18:03:03+00', NULL, false, false, 'acct_4c0d4f798028', 'accepted', 'job.completed', 'succeeded', NULL, NULL, NULL, '{01a2ae5e-e2a4-0000-016b-92cd30d84a61}');
INSERT INTO public.messages VALUES ('01a2ae5e-e333-0000-0080-23de9edc0372', '04d794ea-e945-63e5-d284-dc4ae5e7965f', '2026-12-25 18:03:03.859+00', '2026-12-25 18:03:03+00', NULL, false, false, 'acct_4c0d4f798028', 'accepted', 'job.completed', 'failed', NULL, NULL, NULL, '{01a2ae5e-e333-0000-015b-2f7b3ec294f7}');
INSERT INTO public.messages VALUES ('01a2ae5e-e3ca-0000-00e7-ea7211af7555', 'be74d391-6c40-6c1d-fb49-f689b5ceb6cd', '2026-12-25 18:03:04.01+00', '2026-12-25 18:03:04+00', NULL, false, false, 'acct_4c0d4f798028', 'skipped', 'batch.item.completed', 'item_1', 'open', 'not_subscribed', 'No enabled endpoint wants batch.item.completed.', '{}');
INSERT INTO public.messages VALUES ('01a2ae5e-eb1c-0000-00df-9a0e2d7c2fe8', 'c66c905a-c057-b5dc-e117-998711030545', '2026-12-25 18:03:05.884+00', '2026-12-25 18:03:05+00', NULL, false, false, 'acct_4c0d4f798028', 'accepted', 'job.completed', 'cancelled', NULL, NULL, NULL, '{01a2ae5e-eb1c-0000-0185-b2b5f196b3f5}');
INSERT INTO public.messages VALUES ('01a2ae5e-eb90-0000-0055-d08b8e8ed287', '9eff4514-8a04-2fb6-4a10-f0d057a0fe2b', '2026-12-25 18:03:06+00', '2026-12-25 18:03:06+00', NULL, false, false, 'acct_4c0d4f798028', 'accepted', 'job.completed', 'retrying', NULL, NULL, NULL, '{01a2ae5e-eb90-0000-011a-49d12d073581}');
INSERT INTO public.messages VALUES ('01a2ae5e-f392-0000-003c-b42f40c4a984', 'd6e1091b-7a47-8770-d931-8830a3f51c04', '2026-12-25 18:03:08.05+00', '2026-12-25 18:03:08+00', NULL, false, false, 'acct_4c0d4f798028', 'accepted', 'job.completed', 'pending', NULL, NULL, NULL, '{01a2ae5e-f392-0000-0128-81cadec53cc2}');

INSERT INTO public.migrations VALUES (1, 1798156800000, 'CreateEncryptionCheck1798156800000');
INSERT INTO public.migrations VALUES (2, 1798156800001, 'CreateEvents1798156800001');
INSERT INTO public.migrations VALUES (3, 1798156801000, 'CreateAccounts1798156801000');
INSERT INTO public.migrations VALUES (4, 1798156802000, 'CreateDeliveries1798156802000');
INSERT INTO public.migrations VALUES (5, 1798156803000, 'CreateMessages1798156803000');
INSERT INTO public.migrations VALUES (6, 1798156803500, 'IndexErasure1798156803500');
INSERT INTO public.migrations VALUES (7, 1798156804000, 'CreateRateLimits1798156804000');
INSERT INTO public.migrations VALUES (8, 1798156804001, 'CreateEndpointHealth1798156804001');
INSERT INTO public.migrations VALUES (9, 1798156805000, 'CreateAuditTree1798156805000');

INSERT INTO public.queue VALUES ('01a2ae5e-eb90-0000-011a-49d12d073581', '01a2ae5e-eb90-0000-0055-d08b8e8ed287', '01a2ae5e-e276-0000-00df-ea94db4c20fb', '2026-12-25 18:03:26.023+00', NULL, NULL, 2, false, true, 'waiting', 'acct_4c0d4f798028', 'job.completed', 'http://127.0.0.1:44635', '\xabbe9319252537377031b17913c72a076904038b792493cb099eda246c1da393', NULL);
INSERT INTO public.queue VALUES ('01a2ae5e-f392-0000-0128-81cadec53cc2', '01a2ae5e-f392-0000-003c-b42f40c4a984', '01a2ae5e-e276-0000-00df-ea94db4c20fb', '2026-12-25 18:03:08.05+00', NULL, NULL, 1, false, true, 'ready', 'acct_4c0d4f798028', 'job.completed', 'http://127.0.0.1:44635', '\xabbe9319252537377031b17913c72a076904038b792493cb099eda246c1da393', NULL);

INSERT INTO public.responses VALUES ('01a2ae5e-e333-0000-015b-2f7b3ec294f7', 1, '\x53746f72656420726573706f6e7365');
INSERT INTO public.responses VALUES ('01a2ae5e-e333-0000-015b-2f7b3ec294f7', 2, '\x53746f72656420726573706f6e7365');
INSERT INTO public.responses VALUES ('01a2ae5e-eb1c-0000-0185-b2b5f196b3f5', 1, '\x53746f72656420726573706f6e7365');
INSERT INTO public.responses VALUES ('01a2ae5e-eb90-0000-011a-49d12d073581', 1, '\x53746f72656420726573706f6e7365');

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
    ADD CONSTRAINT bodies_pkey PRIMARY KEY (message_id);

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
    ADD CONSTRAINT events_pkey PRIMARY KEY ("position");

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

CREATE INDEX events_by_account ON public.events USING btree (account_id, "position");

CREATE INDEX events_by_erased_message ON public.events USING gin ((((data)::jsonb -> 'message_ids'::text))) WITH (fastupdate=off) WHERE ("left"(stream, 4) = 'era_'::text);

CREATE INDEX events_by_rare_type ON public.events USING btree (type, "position") WHERE ((type <> 'DeliveryRequested'::text) AND (type <> 'AttemptSucceeded'::text));

CREATE INDEX events_by_time ON public.events USING btree ((("position" / 8192)), occurred_at);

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
