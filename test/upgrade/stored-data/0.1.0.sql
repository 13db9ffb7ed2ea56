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

INSERT INTO public.accounts VALUES ('acct_756ace251591', NULL, '\x01c5b760673418255e9c9fa94736b3fca9918541737a1fff619032b5ee4a9a3e8a89441dd10ad8ce52fdf69db0361caa4db78e98215c71a11195', NULL, NULL, 1, '2026-12-25 17:49:08.089+00', '2026-12-25 17:49:08.089+00');

INSERT INTO public.audit_checkpoint VALUES (true, 16, 'bGQXFo845QJVIvgWpPMweNRw3cj+cs1eqW0dG/uJock=', 'pdfrelay-webhooks
16
bGQXFo845QJVIvgWpPMweNRw3cj+cs1eqW0dG/uJock=

— pdfrelay-webhooks 5gKeUC6sWRN8E6E0dVVmKYV9pkdxUe8uk30BbGMD5d8NJ2x1VZc6uocnR5YHQjdq/JrjLSc4K7yM3mabwPJn0CaX/QY=
', 'gTl3Dqh9F19Wo1Rmw0x+zMuNipG07jeiXfYPW4/Js5Q=', NULL);

INSERT INTO public.audit_tiles VALUES (0, 0, '\xbda2d8a20d8474d6c36afdeb5f33d725fe9faa9a2f1ae76f8c130fcffc1c2c7187a4ae96e73c55970721be37ce0d9e1dfbb5b83d18f7ff843bab864c89929404fd700d8972ab8ec454f9695d7feac8204f986a6e1c756eb5ac4850c64cb1cc44678f08eae3c4d408904c8fe1c9b7ef44e023737a546985d5cdd58d60fbcb53f2c5fdd6b2982c0fa6b4e3d82976070aecfad7eb0920d64e009a99475ef373393dc7a6f750e8406b2a016425fe0213f8d0766b98722b7b64b8911d3bce789ab56473287431ed7079bc42d12992297eb7d1831c20153d86d899f9579328ca8a52d586a616aa78e50d809fa0ca8fefaffedc73c7240cfbcd7dd17a19c3bdc8b9f9d76ff598398dc7b3602e6518d7c38be6f6db354b5095e535d664e36ad4bac524d0837c9a24e7836866a168bb9c25dc038c6bb2d0d4530445a107e7c2e84920cdfeb7320d4da5b3e86c6b25835ffd32e4236613e05ad49e360f1517fcc17cc15dbfacaad2b1f59dc89f2b649b256df48f62aeef239214dcd84c483123d80447f4dfacc4d95e8323d2fe5ecfef5fc5e63bd9bc0bdbab336a90b13ffe8ebcb42711fb39a8966752f3527bff85090448401f25b831043cb2e56ab1e4169ccc523cb1939a0e0962dc9d950f599e77ca947b318cd4d2679b57af6afdf8235a9bbaf3786bc0d099021625d4048565012d3637324b3ff2af101a426b73e45d58783cbcdb98');

INSERT INTO public.batches VALUES ('71331f4f-ba10-f457-0345-9696a9ab3652', '2026-12-25 17:49:08.587+00', '2026-12-25 17:49:08.587+00', 2, 1, 1, 0, NULL, NULL, 'acct_756ace251591', 'open');

INSERT INTO public.bodies VALUES ('01a2ae52-2303-0000-0032-eb00e702656b', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431373a34393a30385a222c2264617461223a7b226a6f625f6964223a22737563636565646564222c2274657874223a22c3a9f09f9880227d7d', NULL);
INSERT INTO public.bodies VALUES ('01a2ae52-23e7-0000-00b4-aaa7b8caabc5', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431373a34393a30385a222c2264617461223a7b226a6f625f6964223a226661696c6564222c2274657874223a22c3a9f09f9880227d7d', NULL);
INSERT INTO public.bodies VALUES ('01a2ae52-246b-0000-00e8-7f7f6d5d1d5b', '\x7b226576656e74223a2262617463682e6974656d2e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431373a34393a30385a222c2264617461223a7b226a6f625f6964223a226974656d5f31222c2262617463685f6964223a226f70656e227d7d', NULL);
INSERT INTO public.bodies VALUES ('01a2ae52-3175-0000-0071-0be5d9db1465', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431373a34393a31315a222c2264617461223a7b226a6f625f6964223a2263616e63656c6c6564222c2274657874223a22c3a9f09f9880227d7d', NULL);
INSERT INTO public.bodies VALUES ('01a2ae52-3219-0000-00ee-786c729305f0', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431373a34393a31325a222c2264617461223a7b226a6f625f6964223a227265747279696e67222c2274657874223a22c3a9f09f9880227d7d', NULL);
INSERT INTO public.bodies VALUES ('01a2ae52-405b-0000-0035-a05aff8bd80a', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032362d31322d32355431373a34393a31355a222c2264617461223a7b226a6f625f6964223a2270656e64696e67222c2274657874223a22c3a9f09f9880227d7d', NULL);

INSERT INTO public.deliveries VALUES ('01a2ae52-2303-0000-01be-250c52b0950a', '01a2ae52-2303-0000-0032-eb00e702656b', '01a2ae52-22cc-0000-00b4-5161bd107cb9', '2026-12-25 17:49:08.227+00', '2026-12-25 17:49:08.381+00', NULL, NULL, NULL, 2, 1, 0, 0, 200, 96, NULL, 'acct_756ace251591', 'succeeded', 'job.completed', 'routed', 'succeeded', NULL, 'http://127.0.0.1:35891', '\x7bfb01268748ea2681c3b915e5a1ae38b96c1cad721e6e233140c7798c1e1878');
INSERT INTO public.deliveries VALUES ('01a2ae52-23e7-0000-0134-3fd070bd934d', '01a2ae52-23e7-0000-00b4-aaa7b8caabc5', '01a2ae52-22cc-0000-00b4-5161bd107cb9', '2026-12-25 17:49:08.455+00', '2026-12-25 17:49:08.536+00', NULL, NULL, NULL, 4, 2, 2, 0, 500, 1, 'http_status', 'acct_756ace251591', 'failed', 'job.completed', 'routed', 'failed', NULL, 'http://127.0.0.1:35891', '\x7bfb01268748ea2681c3b915e5a1ae38b96c1cad721e6e233140c7798c1e1878');
INSERT INTO public.deliveries VALUES ('01a2ae52-3175-0000-0117-6b89537a1380', '01a2ae52-3175-0000-0071-0be5d9db1465', '01a2ae52-22cc-0000-00b4-5161bd107cb9', '2026-12-25 17:49:11.925+00', '2026-12-25 17:49:12.055+00', NULL, NULL, NULL, 3, 1, 1, 0, 500, 21, 'http_status', 'acct_756ace251591', 'cancelled', 'job.completed', 'routed', 'cancelled', NULL, 'http://127.0.0.1:35891', '\x7bfb01268748ea2681c3b915e5a1ae38b96c1cad721e6e233140c7798c1e1878');
INSERT INTO public.deliveries VALUES ('01a2ae52-3219-0000-0136-3f1513accec0', '01a2ae52-3219-0000-00ee-786c729305f0', '01a2ae52-22cc-0000-00b4-5161bd107cb9', '2026-12-25 17:49:12.089+00', '2026-12-25 17:49:12.129+00', '2026-12-25 17:49:32.128+00', NULL, NULL, 2, 1, 1, 0, 500, 13, 'http_status', 'acct_756ace251591', 'retrying', 'job.completed', 'routed', 'retrying', NULL, 'http://127.0.0.1:35891', '\x7bfb01268748ea2681c3b915e5a1ae38b96c1cad721e6e233140c7798c1e1878');
INSERT INTO public.deliveries VALUES ('01a2ae52-405b-0000-015e-66c14e9d562a', '01a2ae52-405b-0000-0035-a05aff8bd80a', '01a2ae52-22cc-0000-00b4-5161bd107cb9', '2026-12-25 17:49:15.739+00', '2026-12-25 17:49:15.739+00', '2026-12-25 17:49:15.739+00', NULL, NULL, 1, 0, 0, 0, NULL, NULL, NULL, 'acct_756ace251591', 'pending', 'job.completed', 'routed', 'pending', NULL, 'http://127.0.0.1:35891', '\x7bfb01268748ea2681c3b915e5a1ae38b96c1cad721e6e233140c7798c1e1878');

INSERT INTO public.delivery_stats VALUES ('2026-12-25 17:00:00+00', '01a2ae52-22cc-0000-00b4-5161bd107cb9', 1, 1, 1, 1, 1, 1, 0, 2, 0, 1, 0, 0, 0, 0, 0, 0, 0, 'acct_756ace251591', 'hour');
INSERT INTO public.delivery_stats VALUES ('2026-12-25 17:49:00+00', '01a2ae52-22cc-0000-00b4-5161bd107cb9', 1, 1, 1, 1, 1, 1, 0, 2, 0, 1, 0, 0, 0, 0, 0, 0, 0, 'acct_756ace251591', 'minute');

INSERT INTO public.encryption_check VALUES (true, '\x0168bd535f1a116f9c0f2a45adf8ff05c76646b77fa7d351cabeee2ad8c9949cfee5f7ef07d7f99e12db58015ce7');

INSERT INTO public.endpoint_urls VALUES ('bcc9c6ad-a12e-425c-a498-8a9bd2ea4571', '01a2ae52-22cc-0000-00b4-5161bd107cb9', '7bfb01268748ea2681c3b915e5a1ae38b96c1cad721e6e233140c7798c1e1878', '\x01c7638ba7a4a332a8dc58aef07e4330add8a4f41c55c4fd0a699165fdcd4f7320725607b0715ccda2ab732081943d90cafa897fc111f90f');

INSERT INTO public.endpoints VALUES ('01a2ae52-22cc-0000-00b4-5161bd107cb9', 'acct_756ace251591', '\x01dc0f9eca4db191a86c6266985bcd0a42946c0a87629a248a851ba5f0d5c2feba3066daaa5dd6e7c3b0e3679c27ecf6c6660157e7e2fbf0', 'http://127.0.0.1:35891', '7bfb01268748ea2681c3b915e5a1ae38b96c1cad721e6e233140c7798c1e1878', '\x0137d8ae4c3ebe9607166a19d4d8972faa1ae2327d595be057bedafd491365f3895eb0a23da49681b8491d61206c797dc46c', NULL, true, NULL, NULL, NULL, NULL, NULL, 1, '2026-12-25 17:49:08.172+00', '2026-12-25 17:49:08.172+00');

INSERT INTO public.event_counter VALUES (true, 16);

INSERT INTO public.events VALUES (1, '2026-12-25 17:49:08.089+00', 1, 'acct:acct_756ace251591', 'AccountCreated', 'acct_756ace251591', 'key_00000000000000000000000000000000', '{"name":null,"secret_imported":true}');
INSERT INTO public.events VALUES (2, '2026-12-25 17:49:08.172+00', 1, 'ep_01a2ae5222cc000000b45161bd107cb9', 'EndpointCreated', 'acct_756ace251591', 'key_00000000000000000000000000000000', '{"origin":"http://127.0.0.1:35891","url_sha256":"7bfb01268748ea2681c3b915e5a1ae38b96c1cad721e6e233140c7798c1e1878","event_types":null,"enabled":true,"rate_limit":null,"header_names":["X-Stored"]}');
INSERT INTO public.events VALUES (3, '2026-12-25 17:49:08.227+00', 1, 'dlv_01a2ae522303000001be250c52b0950a', 'DeliveryRequested', 'acct_756ace251591', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2ae52230300000032eb00e702656b","event":"job.completed","job_id":"succeeded","endpoint_id":"ep_01a2ae5222cc000000b45161bd107cb9","origin":"http://127.0.0.1:35891","url_sha256":"7bfb01268748ea2681c3b915e5a1ae38b96c1cad721e6e233140c7798c1e1878","body_sha256":"90c99b2f1f9ce4f09e7e6f5429f251d3743297568cf8eb5c09022685365bf9ad","message":{"timestamp":"2026-12-25T17:49:08Z"}}');
INSERT INTO public.events VALUES (4, '2026-12-25 17:49:08.381+00', 2, 'dlv_01a2ae522303000001be250c52b0950a', 'AttemptSucceeded', 'acct_756ace251591', 'system', '{"number":1,"trigger":"automatic","origin":"http://127.0.0.1:35891","url_sha256":"7bfb01268748ea2681c3b915e5a1ae38b96c1cad721e6e233140c7798c1e1878","started_at":"2026-12-25T17:49:08.283Z","duration_ms":96,"status_code":200}');
INSERT INTO public.events VALUES (5, '2026-12-25 17:49:08.455+00', 1, 'dlv_01a2ae5223e7000001343fd070bd934d', 'DeliveryRequested', 'acct_756ace251591', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2ae5223e7000000b4aaa7b8caabc5","event":"job.completed","job_id":"failed","endpoint_id":"ep_01a2ae5222cc000000b45161bd107cb9","origin":"http://127.0.0.1:35891","url_sha256":"7bfb01268748ea2681c3b915e5a1ae38b96c1cad721e6e233140c7798c1e1878","body_sha256":"0db345f8974c3b244fb99ff8ac412529f043ec2b3ecbef25e330f5bb0038c246","message":{"timestamp":"2026-12-25T17:49:08Z"}}');
INSERT INTO public.events VALUES (6, '2026-12-25 17:49:08.494+00', 2, 'dlv_01a2ae5223e7000001343fd070bd934d', 'AttemptFailed', 'acct_756ace251591', 'system', '{"number":1,"trigger":"automatic","origin":"http://127.0.0.1:35891","url_sha256":"7bfb01268748ea2681c3b915e5a1ae38b96c1cad721e6e233140c7798c1e1878","started_at":"2026-12-25T17:49:08.476Z","duration_ms":18,"status_code":500,"response_sha256":"58edb31a86a5ceff7a0947c21199d00200b89217e7eb62fef231e9b251020d6c","error":"http_status","error_message":"The receiver answered 500. Only a 2xx status counts as delivered.","next_attempt_at":"2026-12-25T17:49:08.495Z"}');
INSERT INTO public.events VALUES (7, '2026-12-25 17:49:08.536+00', 3, 'dlv_01a2ae5223e7000001343fd070bd934d', 'AttemptFailed', 'acct_756ace251591', 'system', '{"number":2,"trigger":"automatic","origin":"http://127.0.0.1:35891","url_sha256":"7bfb01268748ea2681c3b915e5a1ae38b96c1cad721e6e233140c7798c1e1878","started_at":"2026-12-25T17:49:08.535Z","duration_ms":1,"status_code":500,"response_sha256":"58edb31a86a5ceff7a0947c21199d00200b89217e7eb62fef231e9b251020d6c","error":"http_status","error_message":"The receiver answered 500. Only a 2xx status counts as delivered.","next_attempt_at":null}');
INSERT INTO public.events VALUES (8, '2026-12-25 17:49:08.536+00', 4, 'dlv_01a2ae5223e7000001343fd070bd934d', 'DeliveryFailed', 'acct_756ace251591', 'system', '{"reason":"retries_exhausted"}');
INSERT INTO public.events VALUES (9, '2026-12-25 17:49:08.587+00', 1, 'bat_71331f4fba10f45703459696a9ab3652', 'BatchItemsCounted', 'acct_756ace251591', 'system', '{"batch_id":"open","completed":1,"failed":0,"size":2}');
INSERT INTO public.events VALUES (10, '2026-12-25 17:49:08.587+00', 1, 'msg_01a2ae52246b000000e87f7f6d5d1d5b', 'MessageSkipped', 'acct_756ace251591', 'key_00000000000000000000000000000000', '{"event":"batch.item.completed","job_id":"item_1","batch_id":"open","reason":"not_subscribed","detail":"No enabled endpoint wants batch.item.completed.","body_sha256":"283f471b8746f5834d78cb25a418019e1d5ddd3e589c41c30208c602ab289ce7","message":{"timestamp":"2026-12-25T17:49:08Z"}}');
INSERT INTO public.events VALUES (11, '2026-12-25 17:49:11.925+00', 1, 'dlv_01a2ae523175000001176b89537a1380', 'DeliveryRequested', 'acct_756ace251591', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2ae523175000000710be5d9db1465","event":"job.completed","job_id":"cancelled","endpoint_id":"ep_01a2ae5222cc000000b45161bd107cb9","origin":"http://127.0.0.1:35891","url_sha256":"7bfb01268748ea2681c3b915e5a1ae38b96c1cad721e6e233140c7798c1e1878","body_sha256":"f4bd25236e2a244a982e6d6b5f3e282371771a178c33fe1a8d60b3cc8b8d5572","message":{"timestamp":"2026-12-25T17:49:11Z"}}');
INSERT INTO public.events VALUES (12, '2026-12-25 17:49:11.997+00', 2, 'dlv_01a2ae523175000001176b89537a1380', 'AttemptFailed', 'acct_756ace251591', 'system', '{"number":1,"trigger":"automatic","origin":"http://127.0.0.1:35891","url_sha256":"7bfb01268748ea2681c3b915e5a1ae38b96c1cad721e6e233140c7798c1e1878","started_at":"2026-12-25T17:49:11.975Z","duration_ms":21,"status_code":500,"response_sha256":"58edb31a86a5ceff7a0947c21199d00200b89217e7eb62fef231e9b251020d6c","error":"http_status","error_message":"The receiver answered 500. Only a 2xx status counts as delivered.","next_attempt_at":"2026-12-25T17:49:31.996Z"}');
INSERT INTO public.events VALUES (13, '2026-12-25 17:49:12.055+00', 3, 'dlv_01a2ae523175000001176b89537a1380', 'DeliveryCancelled', 'acct_756ace251591', 'key_00000000000000000000000000000000', '{"reason":"requested"}');
INSERT INTO public.events VALUES (14, '2026-12-25 17:49:12.089+00', 1, 'dlv_01a2ae523219000001363f1513accec0', 'DeliveryRequested', 'acct_756ace251591', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2ae523219000000ee786c729305f0","event":"job.completed","job_id":"retrying","endpoint_id":"ep_01a2ae5222cc000000b45161bd107cb9","origin":"http://127.0.0.1:35891","url_sha256":"7bfb01268748ea2681c3b915e5a1ae38b96c1cad721e6e233140c7798c1e1878","body_sha256":"6c0f992df279325ced05a813ff3b6e9b5ffbac8d4a781e45031e22fc69ab06d9","message":{"timestamp":"2026-12-25T17:49:12Z"}}');
INSERT INTO public.events VALUES (15, '2026-12-25 17:49:12.129+00', 2, 'dlv_01a2ae523219000001363f1513accec0', 'AttemptFailed', 'acct_756ace251591', 'system', '{"number":1,"trigger":"automatic","origin":"http://127.0.0.1:35891","url_sha256":"7bfb01268748ea2681c3b915e5a1ae38b96c1cad721e6e233140c7798c1e1878","started_at":"2026-12-25T17:49:12.115Z","duration_ms":13,"status_code":500,"response_sha256":"58edb31a86a5ceff7a0947c21199d00200b89217e7eb62fef231e9b251020d6c","error":"http_status","error_message":"The receiver answered 500. Only a 2xx status counts as delivered.","next_attempt_at":"2026-12-25T17:49:32.128Z"}');
INSERT INTO public.events VALUES (16, '2026-12-25 17:49:15.739+00', 1, 'dlv_01a2ae52405b0000015e66c14e9d562a', 'DeliveryRequested', 'acct_756ace251591', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2ae52405b00000035a05aff8bd80a","event":"job.completed","job_id":"pending","endpoint_id":"ep_01a2ae5222cc000000b45161bd107cb9","origin":"http://127.0.0.1:35891","url_sha256":"7bfb01268748ea2681c3b915e5a1ae38b96c1cad721e6e233140c7798c1e1878","body_sha256":"b3fc9c8187f8a9d731967f1e2c6076ab26aeaa693f043077c09cf65ae754f09a","message":{"timestamp":"2026-12-25T17:49:15Z"}}');

INSERT INTO public.health_cursor VALUES (true, 0);

INSERT INTO public.messages VALUES ('01a2ae52-2303-0000-0032-eb00e702656b', '4fbbdf70-c189-2a2f-c865-46f8ec5c05a7', '2026-12-25 17:49:08.227+00', '2026-12-25 17:49:08+00', NULL, false, false, 'acct_756ace251591', 'accepted', 'job.completed', 'succeeded', NULL, NULL, NULL, '{01a2ae52-2303-0000-01be-250c52b0950a}');
INSERT INTO public.messages VALUES ('01a2ae52-23e7-0000-00b4-aaa7b8caabc5', '58d32656-8ff0-1efa-1e3b-9407ad63a61c', '2026-12-25 17:49:08.455+00', '2026-12-25 17:49:08+00', NULL, false, false, 'acct_756ace251591', 'accepted', 'job.completed', 'failed', NULL, NULL, NULL, '{01a2ae52-23e7-0000-0134-3fd070bd934d}');
INSERT INTO public.messages VALUES ('01a2ae52-246b-0000-00e8-7f7f6d5d1d5b', '5adf929f-0512-a638-2760-4afafaaab164', '2026-12-25 17:49:08.587+00', '2026-12-25 17:49:08+00', NULL, false, false, 'acct_756ace251591', 'skipped', 'batch.item.completed', 'item_1', 'open', 'not_subscribed', 'No enabled endpoint wants batch.item.completed.', '{}');
INSERT INTO public.messages VALUES ('01a2ae52-3175-0000-0071-0be5d9db1465', 'eb4bba5b-6f9e-47a5-0ba6-4bafedbf3f6c', '2026-12-25 17:49:11.925+00', '2026-12-25 17:49:11+00', NULL, false, false, 'acct_756ace251591', 'accepted', 'job.completed', 'cancelled', NULL, NULL, NULL, '{01a2ae52-3175-0000-0117-6b89537a1380}');
INSERT INTO public.messages VALUES ('01a2ae52-3219-0000-00ee-786c729305f0', '891bff75-dd13-1ef7-b434-57bad2664b40', '2026-12-25 17:49:12.089+00', '2026-12-25 17:49:12+00', NULL, false, false, 'acct_756ace251591', 'accepted', 'job.completed', 'retrying', NULL, NULL, NULL, '{01a2ae52-3219-0000-0136-3f1513accec0}');
INSERT INTO public.messages VALUES ('01a2ae52-405b-0000-0035-a05aff8bd80a', '1faa5e25-b37a-6506-bcaa-d5b310a74429', '2026-12-25 17:49:15.739+00', '2026-12-25 17:49:15+00', NULL, false, false, 'acct_756ace251591', 'accepted', 'job.completed', 'pending', NULL, NULL, NULL, '{01a2ae52-405b-0000-015e-66c14e9d562a}');

INSERT INTO public.migrations VALUES (1, 1798156800000, 'CreateEncryptionCheck1798156800000');
INSERT INTO public.migrations VALUES (2, 1798156800001, 'CreateEvents1798156800001');
INSERT INTO public.migrations VALUES (3, 1798156801000, 'CreateAccounts1798156801000');
INSERT INTO public.migrations VALUES (4, 1798156802000, 'CreateDeliveries1798156802000');
INSERT INTO public.migrations VALUES (5, 1798156803000, 'CreateMessages1798156803000');
INSERT INTO public.migrations VALUES (6, 1798156803500, 'IndexErasure1798156803500');
INSERT INTO public.migrations VALUES (7, 1798156804000, 'CreateRateLimits1798156804000');
INSERT INTO public.migrations VALUES (8, 1798156804001, 'CreateEndpointHealth1798156804001');
INSERT INTO public.migrations VALUES (9, 1798156805000, 'CreateAuditTree1798156805000');

INSERT INTO public.queue VALUES ('01a2ae52-3219-0000-0136-3f1513accec0', '01a2ae52-3219-0000-00ee-786c729305f0', '01a2ae52-22cc-0000-00b4-5161bd107cb9', '2026-12-25 17:49:32.128+00', NULL, NULL, 2, false, true, 'waiting', 'acct_756ace251591', 'job.completed', 'http://127.0.0.1:35891', '\x7bfb01268748ea2681c3b915e5a1ae38b96c1cad721e6e233140c7798c1e1878', NULL);
INSERT INTO public.queue VALUES ('01a2ae52-405b-0000-015e-66c14e9d562a', '01a2ae52-405b-0000-0035-a05aff8bd80a', '01a2ae52-22cc-0000-00b4-5161bd107cb9', '2026-12-25 17:49:15.739+00', NULL, NULL, 1, false, true, 'ready', 'acct_756ace251591', 'job.completed', 'http://127.0.0.1:35891', '\x7bfb01268748ea2681c3b915e5a1ae38b96c1cad721e6e233140c7798c1e1878', NULL);

INSERT INTO public.responses VALUES ('01a2ae52-23e7-0000-0134-3fd070bd934d', 1, '\x53746f72656420726573706f6e7365');
INSERT INTO public.responses VALUES ('01a2ae52-23e7-0000-0134-3fd070bd934d', 2, '\x53746f72656420726573706f6e7365');
INSERT INTO public.responses VALUES ('01a2ae52-3175-0000-0117-6b89537a1380', 1, '\x53746f72656420726573706f6e7365');
INSERT INTO public.responses VALUES ('01a2ae52-3219-0000-0136-3f1513accec0', 1, '\x53746f72656420726573706f6e7365');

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

CREATE INDEX events_by_time ON public.events USING brin (occurred_at) WITH (autosummarize='on');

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
