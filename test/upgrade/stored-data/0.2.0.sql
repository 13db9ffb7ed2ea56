-- A database of version 0.2.0, under the keys of the test harness. Written by "npm run dump:data".

SET check_function_bodies = false;

CREATE FUNCTION public.assume(holds boolean, what text) RETURNS void
    LANGUAGE plpgsql
    AS $$
    BEGIN
      IF holds IS NOT TRUE THEN
        RAISE EXCEPTION 'it is no longer true that %; the service will read again and repeat the command', what
          USING ERRCODE = 'WA001';
      END IF;
    END $$;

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

CREATE FUNCTION public.delete_archived_events(streams text[]) RETURNS SETOF public.events
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'public', 'pg_temp'
    AS $$
    BEGIN
      PERFORM set_config('pdfrelay.deleting_archived', 'on', true);
      RETURN QUERY WITH deleted AS (
        DELETE FROM events AS e
        WHERE e.stream = ANY(streams) AND left(e.stream, 4) IN ('dlv_', 'msg_', 'rej_', 'bat_', 'era_')
          AND e.position >= (
            SELECT first_position FROM event_segments WHERE last_position >= e.position ORDER BY last_position LIMIT 1
          )
        RETURNING e.*
      ) TABLE deleted;
      PERFORM set_config('pdfrelay.deleting_archived', 'off', true);
    END $$;

CREATE FUNCTION public.id_order(id uuid) RETURNS bigint
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
      SELECT ('x' || encode(substr(uuid_send(id), 1, 6) || substr(uuid_send(id), 8, 2), 'hex'))::bit(64)::bigint
    $$;

CREATE FUNCTION public.list_key(account_id text, status text, event text, endpoint_id uuid) RETURNS bigint
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    AS $$
      SELECT hashtextextended(account_id, hashtextextended(status, hashtextextended(event, uuid_hash_extended(endpoint_id, 0))))
    $$;

CREATE FUNCTION public.new_routing_version() RETURNS integer
    LANGUAGE sql
    AS $$ SELECT ('x' || left(gen_random_uuid()::text, 8))::bit(32)::integer $$;

CREATE FUNCTION public.raise_routing_version() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    BEGIN
      UPDATE accounts SET routing_version = new_routing_version() WHERE id = NEW.account_id;
      RETURN NULL;
    END $$;

CREATE FUNCTION public.refuse_archived_keys() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    BEGIN
      IF EXISTS (SELECT FROM archived_messages WHERE dedup_key = ANY(ARRAY(SELECT dedup_key FROM added))) THEN
        RAISE EXCEPTION 'a message is a duplicate of an archived one' USING ERRCODE = 'serialization_failure';
      END IF;
      RETURN NULL;
    END $$;

CREATE FUNCTION public.refuse_change_to_events() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    BEGIN
      IF TG_OP = 'DELETE' AND current_setting('pdfrelay.deleting_archived', true) = 'on' THEN RETURN NULL; END IF;
      RAISE EXCEPTION 'events are append-only: % is refused', TG_OP;
    END $$;

CREATE FUNCTION public.refuse_older_process() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
    BEGIN
      RAISE EXCEPTION 'the database has been upgraded to a newer storage format than this process knows: stop it, and run the new version'
        USING ERRCODE = 'object_not_in_prerequisite_state';
    END $$;

CREATE TABLE public.accounts (
    id text NOT NULL COLLATE pg_catalog."C",
    name text,
    secret bytea NOT NULL,
    previous_secret bytea,
    previous_expires_at timestamp with time zone,
    version integer NOT NULL,
    created_at timestamp with time zone NOT NULL,
    updated_at timestamp with time zone NOT NULL,
    routing_version integer DEFAULT 0 NOT NULL,
    paused boolean DEFAULT false NOT NULL,
    paused_until timestamp with time zone,
    resumed_at timestamp with time zone,
    closed_at timestamp with time zone,
    erased_at timestamp with time zone,
    payload_retention text,
    public_key_signatures boolean DEFAULT false NOT NULL,
    signing_key bytea,
    previous_signing_key bytea,
    names_in_history boolean DEFAULT false NOT NULL,
    alert_emails bytea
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
    kind text NOT NULL,
    last_used_at timestamp with time zone,
    admin_key_tag text,
    access text DEFAULT 'full'::text NOT NULL,
    CONSTRAINT api_keys_check CHECK (((role = 'account'::text) = (account_id IS NOT NULL)))
);

CREATE TABLE public.archive_marks (
    account_id text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    message_count bigint NOT NULL
);

CREATE TABLE public.archived_messages (
    dedup_key uuid NOT NULL,
    id uuid NOT NULL,
    segment integer NOT NULL,
    completes_batch boolean NOT NULL,
    delivery_ids uuid[]
);

CREATE TABLE public.archived_payloads (
    id uuid NOT NULL,
    account_id text NOT NULL COLLATE pg_catalog."C",
    delivery_ids uuid[]
);

CREATE TABLE public.archived_stats (
    segment integer NOT NULL,
    minute timestamp with time zone NOT NULL,
    account_ids text[] NOT NULL COLLATE pg_catalog."C",
    endpoint_ids uuid[] NOT NULL,
    counters text[] NOT NULL,
    durations_ms integer[] NOT NULL,
    weights integer[] NOT NULL,
    nonce uuid DEFAULT gen_random_uuid() NOT NULL
)
WITH (toast_tuple_target='256');

CREATE TABLE public.archiver (
    only_row boolean DEFAULT true NOT NULL,
    problem text,
    CONSTRAINT archiver_only_row_check CHECK (only_row)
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

CREATE TABLE public.audit_owners (
    up_to bigint NOT NULL,
    head text NOT NULL,
    mac text NOT NULL,
    account_tags bytea NOT NULL,
    delivery_tags bytea NOT NULL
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
    batch_id text NOT NULL COLLATE pg_catalog."C",
    archived_in integer,
    derived boolean DEFAULT false NOT NULL
)
WITH (fillfactor='80');

CREATE TABLE public.bodies (
    message_id uuid NOT NULL,
    body bytea NOT NULL,
    webhook_url bytea,
    message_key uuid
);

CREATE TABLE public.claims (
    token uuid NOT NULL,
    leased_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    delivery_ids uuid[] NOT NULL
)
WITH (autovacuum_vacuum_threshold='2000', autovacuum_vacuum_cost_delay='0', vacuum_truncate='false');
ALTER TABLE ONLY public.claims ALTER COLUMN delivery_ids SET STORAGE EXTERNAL;

CREATE TABLE public.closings (
    account_id text NOT NULL COLLATE pg_catalog."C",
    actor text NOT NULL,
    closed_at timestamp with time zone NOT NULL,
    pass_at timestamp with time zone NOT NULL,
    since timestamp with time zone,
    cursor text,
    oldest_spared timestamp with time zone
);

CREATE TABLE public.cursors (
    name text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL
);

CREATE TABLE public.damaged_segments (
    segment integer NOT NULL,
    cause text NOT NULL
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
    grain text NOT NULL COLLATE pg_catalog."C",
    first_attempts_succeeded integer DEFAULT 0 NOT NULL,
    first_attempts_failed integer DEFAULT 0 NOT NULL,
    later_attempts_succeeded integer DEFAULT 0 NOT NULL,
    later_attempts_failed integer DEFAULT 0 NOT NULL
)
WITH (fillfactor='70');

CREATE TABLE public.destination_alerts (
    id uuid NOT NULL,
    account_id text COLLATE pg_catalog."C",
    origin text,
    failing_since timestamp with time zone NOT NULL,
    alerted_at timestamp with time zone NOT NULL
);

CREATE TABLE public.destination_health (
    id uuid NOT NULL,
    account_id text COLLATE pg_catalog."C",
    origin text,
    failing_since timestamp with time zone,
    last_failure_at timestamp with time zone,
    last_error text,
    last_error_message text,
    last_status_code integer,
    exhausted boolean NOT NULL,
    alerted boolean NOT NULL,
    disabled boolean DEFAULT false NOT NULL,
    expires_at timestamp with time zone
)
WITH (fillfactor='70');

CREATE TABLE public.encryption_check (
    only_row boolean DEFAULT true NOT NULL,
    sealed bytea NOT NULL,
    CONSTRAINT encryption_check_only_row_check CHECK (only_row)
);

CREATE TABLE public.ended_keys (
    key_sha256 text NOT NULL COLLATE pg_catalog."C",
    reason text NOT NULL,
    ended_at timestamp with time zone NOT NULL
);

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
    updated_at timestamp with time zone NOT NULL,
    paused boolean DEFAULT false NOT NULL,
    paused_until timestamp with time zone,
    resumed_at timestamp with time zone,
    tls bytea,
    auth bytea,
    ordered boolean DEFAULT false NOT NULL,
    secret bytea,
    previous_secret bytea,
    previous_expires_at timestamp with time zone,
    filter json,
    type text DEFAULT 'webhook'::text NOT NULL,
    template bytea,
    aws bytea
);

CREATE TABLE public.erasures (
    id uuid NOT NULL,
    message_ids uuid[] NOT NULL
);

CREATE TABLE public.event_counter (
    only_row boolean DEFAULT true NOT NULL,
    "position" bigint NOT NULL,
    CONSTRAINT event_counter_only_row_check CHECK (only_row)
);

CREATE TABLE public.event_segments (
    number integer NOT NULL,
    first_position bigint NOT NULL,
    last_position bigint NOT NULL,
    newest_at timestamp with time zone NOT NULL,
    bytes integer NOT NULL,
    sha256 text NOT NULL,
    CONSTRAINT event_segments_check CHECK ((last_position >= first_position))
);

CREATE TABLE public.event_types (
    id uuid NOT NULL,
    revision bigint NOT NULL,
    saves integer NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    definition text NOT NULL
);

CREATE TABLE public.feed_key (
    only_row boolean DEFAULT true NOT NULL,
    sealed bytea NOT NULL,
    CONSTRAINT feed_key_only_row_check CHECK (only_row)
);

CREATE TABLE public.finished_deliveries (
    id uuid NOT NULL,
    endpoint_id uuid NOT NULL,
    added_to uuid,
    last_duration_ms integer,
    account_id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    event text NOT NULL COLLATE pg_catalog."C",
    batch_id text COLLATE pg_catalog."C",
    uncounted boolean
);

CREATE TABLE public.health_baseline (
    only_row boolean DEFAULT true NOT NULL,
    "position" bigint NOT NULL,
    destinations json NOT NULL,
    CONSTRAINT health_baseline_only_row_check CHECK (only_row)
);

CREATE TABLE public.history_names (
    name_sha256 text NOT NULL COLLATE pg_catalog."C",
    account_id text COLLATE pg_catalog."C",
    salt text NOT NULL,
    name text NOT NULL
);

CREATE TABLE public.idempotency_keys (
    id uuid NOT NULL,
    account_id text COLLATE pg_catalog."C",
    hold uuid,
    call bytea,
    created_at timestamp with time zone NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE public.kafka_lag (
    group_id text NOT NULL COLLATE pg_catalog."C",
    topic text NOT NULL COLLATE pg_catalog."C",
    lag bigint NOT NULL,
    partitions_without_leader integer NOT NULL,
    measured_at timestamp with time zone NOT NULL
);

CREATE TABLE public.kafka_positions (
    group_id text NOT NULL COLLATE pg_catalog."C",
    topic text NOT NULL COLLATE pg_catalog."C",
    partition integer NOT NULL,
    topic_id text COLLATE pg_catalog."C",
    next_offset bigint NOT NULL,
    saved_at timestamp with time zone
);

CREATE TABLE public.mail_notices (
    id uuid NOT NULL,
    account_id text NOT NULL COLLATE pg_catalog."C",
    notice jsonb NOT NULL,
    due_at timestamp with time zone DEFAULT now() NOT NULL,
    sent_at timestamp with time zone
);

CREATE TABLE public.messages (
    id uuid NOT NULL,
    dedup_key uuid NOT NULL,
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
    delivery_ids uuid[],
    warnings text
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

CREATE TABLE public.open_deliveries (
    id uuid NOT NULL,
    message_id uuid NOT NULL,
    endpoint_id uuid NOT NULL,
    lane uuid NOT NULL,
    added_to uuid,
    lease_token uuid,
    due_at timestamp with time zone,
    last_duration_ms integer,
    manual boolean NOT NULL,
    state text NOT NULL COLLATE pg_catalog."C",
    account_id text NOT NULL COLLATE pg_catalog."C",
    status text NOT NULL COLLATE pg_catalog."C",
    event text NOT NULL COLLATE pg_catalog."C",
    batch_id text COLLATE pg_catalog."C",
    origin text NOT NULL,
    leased_url_sha256 text,
    waiting_reason text,
    test_send boolean,
    place bigint,
    uncounted boolean
)
WITH (fillfactor='45', autovacuum_vacuum_scale_factor='0.01', autovacuum_vacuum_threshold='2000', autovacuum_vacuum_cost_delay='0', vacuum_truncate='false');

CREATE TABLE public.rate_limits (
    endpoint_id uuid NOT NULL,
    next_at double precision NOT NULL
)
WITH (fillfactor='50');

CREATE TABLE public.recent_reads (
    key_id uuid NOT NULL,
    thing text NOT NULL COLLATE pg_catalog."C",
    read_at timestamp with time zone NOT NULL
);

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
    raw bytea,
    batch_id text COLLATE pg_catalog."C",
    status text DEFAULT 'open'::text NOT NULL COLLATE pg_catalog."C",
    version integer DEFAULT 1 NOT NULL,
    message_id uuid,
    metadata bytea,
    former_account_id text COLLATE pg_catalog."C"
);

CREATE TABLE public.repeated_erasures (
    account_id text NOT NULL COLLATE pg_catalog."C",
    before timestamp with time zone NOT NULL,
    asked_at timestamp with time zone NOT NULL,
    spared boolean DEFAULT true NOT NULL,
    began_at timestamp with time zone,
    due_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE public.responses (
    delivery_id uuid NOT NULL,
    number integer NOT NULL,
    body bytea NOT NULL
);

CREATE TABLE public.segment_contents (
    segment integer NOT NULL,
    oldest_at timestamp with time zone NOT NULL,
    types text[] NOT NULL,
    account_tags integer[] NOT NULL,
    has_names boolean DEFAULT false NOT NULL
);

CREATE TABLE public.segment_ids (
    id_minute bigint NOT NULL,
    segment integer NOT NULL,
    id_tags integer[] NOT NULL,
    account_tags integer[] NOT NULL
);

CREATE TABLE public.segment_names (
    bucket smallint NOT NULL,
    segment integer NOT NULL,
    name_tags integer[] NOT NULL,
    account_tags integer[] NOT NULL
);

CREATE TABLE public.staff_sessions (
    key_id uuid NOT NULL,
    subject text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE public.stats_changes (
    id bigint DEFAULT ((EXTRACT(epoch FROM clock_timestamp()) * (1000000)::numeric))::bigint NOT NULL,
    account_ids text[] NOT NULL COLLATE pg_catalog."C",
    endpoint_ids uuid[] NOT NULL,
    minutes timestamp with time zone[] NOT NULL,
    counters text[] NOT NULL,
    durations_ms integer[] NOT NULL,
    weights integer[] NOT NULL,
    nonce uuid DEFAULT gen_random_uuid() NOT NULL
)
WITH (toast_tuple_target='8160', autovacuum_vacuum_threshold='2000', autovacuum_vacuum_cost_delay='0', vacuum_truncate='false');

CREATE TABLE public.task_leases (
    name text NOT NULL COLLATE pg_catalog."C",
    holder uuid NOT NULL,
    held_until timestamp with time zone NOT NULL
);

CREATE TABLE public.total_stats (
    bucket timestamp with time zone NOT NULL,
    first_attempts_succeeded bigint NOT NULL,
    first_attempts_failed bigint NOT NULL,
    later_attempts_succeeded bigint NOT NULL,
    later_attempts_failed bigint NOT NULL,
    pending bigint NOT NULL,
    retrying bigint NOT NULL,
    succeeded bigint NOT NULL,
    failed bigint NOT NULL,
    cancelled bigint NOT NULL,
    grain text NOT NULL COLLATE pg_catalog."C"
)
WITH (fillfactor='70');

CREATE TABLE public.undelivered (
    message_id uuid NOT NULL,
    endpoint_id uuid NOT NULL,
    delivery_id uuid NOT NULL,
    account_id text NOT NULL COLLATE pg_catalog."C",
    origin text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C"
)
WITH (autovacuum_vacuum_scale_factor='0.02', autovacuum_vacuum_insert_scale_factor='0.02');

CREATE TABLE public.witness_standings (
    origin text NOT NULL,
    verifier_key text NOT NULL,
    standing text NOT NULL,
    CONSTRAINT witness_standings_standing_check CHECK ((standing = ANY (ARRAY['cosigning'::text, 'failing'::text, 'diverged'::text])))
);

CREATE TABLE public.witnessed_checkpoint (
    only_row boolean DEFAULT true NOT NULL,
    size bigint NOT NULL,
    root text NOT NULL,
    note text NOT NULL,
    public_key text,
    CONSTRAINT witnessed_checkpoint_only_row_check CHECK (only_row)
);

ALTER TABLE ONLY public.migrations ALTER COLUMN id SET DEFAULT nextval('public.migrations_id_seq'::regclass);

INSERT INTO public.accounts VALUES ('acct_dddbd6eac081', NULL, '\x01d4baf7e5248dd9d9c5c4cc3085f178eafc4c8f1787abe3f8861888e9d562f5f26c7d5ea59d303724e41888e8b8f27dcede99d1799664a554f5', NULL, NULL, 1, '2027-01-02 14:45:49.979+00', '2027-01-02 14:45:49.979+00', 269268110, false, NULL, NULL, NULL, NULL, NULL, false, NULL, NULL, false, NULL);

INSERT INTO public.archiver VALUES (true, NULL);

INSERT INTO public.audit_checkpoint VALUES (true, 16, 'A8ahQcj/s6ciSOgT45to8hUhh4WPDBWQtiI6ub53jiI=', 'pdfrelay-webhooks
16
A8ahQcj/s6ciSOgT45to8hUhh4WPDBWQtiI6ub53jiI=

— pdfrelay-webhooks 5gKeUGxVGeWJqVyS9COWRtjPXjH4kRFfezib6agxXKw3Y7uoy7tIxQabno7FQF8zdXkk+Jt+pw6zSoBM1O8JtuJT5gk=
', 'gTl3Dqh9F19Wo1Rmw0x+zMuNipG07jeiXfYPW4/Js5Q=', NULL);

INSERT INTO public.audit_owners VALUES (10, '{"from":{"size":0,"root":"47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU="},"to":{"size":10,"root":"OSC0X41rMXOTZC0Ymb9yo2U9EPE8sK1Neduh3tIiqMI="},"periods":["01a2d6dd"],"sha256":{"account_tags":"OFtvUG1IeYw0r/e6M0x5tiuIXCV1AYOdDUyMdDWYv24=","delivery_tags":"OqK3PovHbKKN8n+V5uUIYCavKl1ks3kHQc0VQ3AWc4c="}}', '80v7KG5icRYKgLGpq4QxUEBjoggp5-0XgtqjWjQOCnQ', '\x2abb626f47aa2abb626f47aa2abb626f47aa2abb626f47aa2abb626f47aa2abb626f47aa2abb626f47aa2abb626f47aa2abb626f47aa2abb626f47aa', '\x000000000000000000000000bda061036569bda061036569950a32df5c0b950a32df5c0b950a32df5c0b950a32df5c0b000000000000000000000000');
INSERT INTO public.audit_owners VALUES (15, '{"from":{"size":10,"root":"OSC0X41rMXOTZC0Ymb9yo2U9EPE8sK1Neduh3tIiqMI="},"to":{"size":15,"root":"ol0km5RbyNrBSj2+WJ+Ps6Q3aqDCpQ5qgsqmcZDf1CU="},"periods":["01a2d6dd"],"sha256":{"account_tags":"XeuXKQlC3ay6G9caYBhgibTf3X0ornNVl6R2SCFR7pY=","delivery_tags":"bl0VMTLCHBjroflLQzJeKOOgWUB34CT82pgQTcO8PKU="}}', 'pRzyEyiIoGf_HC3aj7IsH-yM1lpGhwQLoyhRVpcfuKM', '\x2abb626f47aa2abb626f47aa2abb626f47aa2abb626f47aa2abb626f47aa', '\xd327be869806d327be869806d327be869806a725800a985ca725800a985c');
INSERT INTO public.audit_owners VALUES (16, '{"from":{"size":15,"root":"ol0km5RbyNrBSj2+WJ+Ps6Q3aqDCpQ5qgsqmcZDf1CU="},"to":{"size":16,"root":"A8ahQcj/s6ciSOgT45to8hUhh4WPDBWQtiI6ub53jiI="},"periods":["01a2d6dd"],"sha256":{"account_tags":"rVtBZgel3J0d0Rg5aBPua08fbz6PCNFR/oryMzhO6Es=","delivery_tags":"sUjbHHBLEiXimZCMEf3uq16GuquEGiOsfuayJPsS/yY="}}', 'BbK_4obYpscOrldmtDzbtUrDSQt5btjG9QWPnra3Yv4', '\x2abb626f47aa', '\x55e0030f8749');

INSERT INTO public.audit_tiles VALUES (0, 0, '\x759fd0bc0712ee30dc4a5eccaf92ab71a8d72518733ffdf4ce1f05d63291d8670237d611c267a881931cb0a5188b992640e34b4eaf6f16aa86b833ccc184516628ad8d6e529108cb5240b1f4be8f38e9d85a8d7c89af728e022205fd71737de5322ab338a63191fd0335eb449c77e937c4047893ce7b3afe4d9b16356dace080e12769db26f809f9a56c6ba03b214fdcf939b93e4ab6b924ad2a7836f0bf849a4f686ad563b4f05083234e31384c76504c27301b53ab9bec65506c046a99b0e4acdb7fff01afd229bd751f3e912a25c2cdcb48ae8b02e79da373f4882df7b40faefd81cab8c08c3d0ca9263cc049b9bcd12965ada4b39b233f5047cebbe1917224e86b11bb81da46569708db48adf7abc81df376f762dfeb3dafce639f7a8fd65de099c6eb71136fb71c8fe7fc6533f6fd471c37ccef262d3cf268da753b439c7f52d59e32f37809ba55e8fe62f50a3cb5a95b8515bfebb7c7e13247f27e6b9f746f79ce954cbfa7fcd11d77b78cc42d02917e2962c4a5ef18b95f8be19eb3d39307d3d12145c4ccafd36e83b026c35e851984e15ad30c7f814b33fa4e372e9961568728c5a9413133dec7bb2f697adfe508810875a15ce2dac5806613faed8c0b7f00c5030d3215abb43448536b6ec8d0d01228b9f228e25b6d1d061daaba347e4e3e24e413a8a77db4e7da309adb238048c0cd2b0ecbb70dd0e41e6d5c7302');

INSERT INTO public.batches VALUES ('4d7683a4-6803-173a-540e-b183454ee64a', '2027-01-02 14:45:50.274+00', '2027-01-02 14:45:50.274+00', 2, 1, 1, 0, NULL, NULL, 'acct_dddbd6eac081', 'open', NULL, false);

INSERT INTO public.bodies VALUES ('01a2d6dd-314a-0000-0013-bda061036569', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032372d30312d30325431343a34353a35305a222c2264617461223a7b226a6f625f6964223a22737563636565646564222c2274657874223a22c3a9f09f9880227d7d', NULL, '88799417-40ab-7452-ddfb-ccffdea8fc45');
INSERT INTO public.bodies VALUES ('01a2d6dd-31fc-0000-0069-950a32df5c0b', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032372d30312d30325431343a34353a35305a222c2264617461223a7b226a6f625f6964223a226661696c6564222c2274657874223a22c3a9f09f9880227d7d', NULL, '081fe7e6-3ddf-4da1-6658-71deae5ca2d9');
INSERT INTO public.bodies VALUES ('01a2d6dd-3242-0000-0013-a0ab370c32cd', '\x7b226576656e74223a2262617463682e6974656d2e636f6d706c65746564222c2274696d657374616d70223a22323032372d30312d30325431343a34353a35305a222c2264617461223a7b226a6f625f6964223a226974656d5f31222c2262617463685f6964223a226f70656e227d7d', NULL, '7950a189-818f-1b13-00fe-06a639e831e4');
INSERT INTO public.bodies VALUES ('01a2d6dd-36e3-0000-00b4-d327be869806', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032372d30312d30325431343a34353a35315a222c2264617461223a7b226a6f625f6964223a2263616e63656c6c6564222c2274657874223a22c3a9f09f9880227d7d', NULL, '96ffb2fb-cb91-a493-0271-5e50dd3ef336');
INSERT INTO public.bodies VALUES ('01a2d6dd-3775-0000-006c-a725800a985c', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032372d30312d30325431343a34353a35315a222c2264617461223a7b226a6f625f6964223a227265747279696e67222c2274657874223a22c3a9f09f9880227d7d', NULL, '38ce5ba0-44e9-7f35-c299-6ef4b677b57f');
INSERT INTO public.bodies VALUES ('01a2d6dd-3d0c-0000-00e4-55e0030f8749', '\x7b226576656e74223a226a6f622e636f6d706c65746564222c2274696d657374616d70223a22323032372d30312d30325431343a34353a35335a222c2264617461223a7b226a6f625f6964223a2270656e64696e67222c2274657874223a22c3a9f09f9880227d7d', NULL, 'd4800873-dd66-d408-5e1b-7e08ee3a4e1a');

INSERT INTO public.cursors VALUES ('health', 0);

INSERT INTO public.encryption_check VALUES (true, '\x0123ad6b76c8ef89c0891fd9bb2adc0767e26150971d0165867313eb78493a90745dfb0d9fd3b3377b0bffb487eb');

INSERT INTO public.endpoint_urls VALUES ('c45e62fc-25b3-4b52-b8b5-04ba7c60228b', '01a2d6dd-3130-0000-00d8-bc2de7454e50', '3c53bd042e4ab5c3b59d1265dc914f3a9f625d5af418b1613831f0451e4b5a4c', '\x013df51c8eecaa4f5f7b0b05795720dd1e50260e8cee27c62e6a3af563b503855b07d1dcfb9d5fb330b3e006093c5d1361b7bf052d01284a');

INSERT INTO public.endpoints VALUES ('01a2d6dd-3130-0000-00d8-bc2de7454e50', 'acct_dddbd6eac081', '\x01743000c6d47ece71ebf296c0bb5d91f2a8ef8760ad78a8b69a5cc5792a803764962625e23404f5e0ef7eac3d674d46f5c92e22269f3149', 'http://127.0.0.1:36119', '3c53bd042e4ab5c3b59d1265dc914f3a9f625d5af418b1613831f0451e4b5a4c', '\x017ce6442dd4eab6dd849c2c1e10d606aa54e49f426737589f70f00bccbc161603109fc53bc3bdc74d656a9432b221e5c15d', NULL, true, NULL, NULL, NULL, NULL, NULL, 1, '2027-01-02 14:45:50+00', '2027-01-02 14:45:50+00', false, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL, 'webhook', NULL, NULL);

INSERT INTO public.event_counter VALUES (true, 16);

INSERT INTO public.events VALUES (1, '2027-01-02 14:45:49.979+00', 1, 'acct:acct_dddbd6eac081', 'AccountCreated', 'acct_dddbd6eac081', 'key_00000000000000000000000000000000', '{"name":null,"secret_imported":true}');
INSERT INTO public.events VALUES (2, '2027-01-02 14:45:50+00', 1, 'ep_01a2d6dd3130000000d8bc2de7454e50', 'EndpointCreated', 'acct_dddbd6eac081', 'key_00000000000000000000000000000000', '{"origin":"http://127.0.0.1:36119","url_sha256":"3c53bd042e4ab5c3b59d1265dc914f3a9f625d5af418b1613831f0451e4b5a4c","event_types":null,"enabled":true,"rate_limit":null,"header_names":["X-Stored"]}');
INSERT INTO public.events VALUES (3, '2027-01-02 14:45:50.026+00', 1, 'dlv_01a2d6dd314a00000013bda061036569', 'DeliveryRequested', 'acct_dddbd6eac081', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2d6dd314a00000013bda061036569","event":"job.completed","job_id":"succeeded","endpoint_id":"ep_01a2d6dd3130000000d8bc2de7454e50","origin":"http://127.0.0.1:36119","url_sha256":"3c53bd042e4ab5c3b59d1265dc914f3a9f625d5af418b1613831f0451e4b5a4c","body_sha256":"8235736e0e15f313d8921a0e7c4c6e6233c0eae2067c8351bc4f602b64534eb5","message":{"timestamp":"2027-01-02T14:45:50Z"}}');
INSERT INTO public.events VALUES (4, '2027-01-02 14:45:50.159+00', 2, 'dlv_01a2d6dd314a00000013bda061036569', 'AttemptSucceeded', 'acct_dddbd6eac081', 'system', '{"number":1,"trigger":"automatic","origin":"http://127.0.0.1:36119","url_sha256":"3c53bd042e4ab5c3b59d1265dc914f3a9f625d5af418b1613831f0451e4b5a4c","started_at":"2027-01-02T14:45:50.044Z","duration_ms":113,"status_code":200}');
INSERT INTO public.events VALUES (5, '2027-01-02 14:45:50.204+00', 1, 'dlv_01a2d6dd31fc00000069950a32df5c0b', 'DeliveryRequested', 'acct_dddbd6eac081', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2d6dd31fc00000069950a32df5c0b","event":"job.completed","job_id":"failed","endpoint_id":"ep_01a2d6dd3130000000d8bc2de7454e50","origin":"http://127.0.0.1:36119","url_sha256":"3c53bd042e4ab5c3b59d1265dc914f3a9f625d5af418b1613831f0451e4b5a4c","body_sha256":"a9a4c6948c1706839c9705755d18a3138e5b3d3c6afab996c1c12032dda0b6b7","message":{"timestamp":"2027-01-02T14:45:50Z"}}');
INSERT INTO public.events VALUES (6, '2027-01-02 14:45:50.212+00', 2, 'dlv_01a2d6dd31fc00000069950a32df5c0b', 'AttemptFailed', 'acct_dddbd6eac081', 'system', '{"number":1,"trigger":"automatic","origin":"http://127.0.0.1:36119","url_sha256":"3c53bd042e4ab5c3b59d1265dc914f3a9f625d5af418b1613831f0451e4b5a4c","started_at":"2027-01-02T14:45:50.208Z","duration_ms":3,"status_code":500,"response_sha256":"58edb31a86a5ceff7a0947c21199d00200b89217e7eb62fef231e9b251020d6c","error":"http_status","error_message":"The receiver answered 500. Only a 2xx status counts as delivered.","next_attempt_at":"2027-01-02T14:45:50.212Z"}');
INSERT INTO public.events VALUES (7, '2027-01-02 14:45:50.252+00', 3, 'dlv_01a2d6dd31fc00000069950a32df5c0b', 'AttemptFailed', 'acct_dddbd6eac081', 'system', '{"number":2,"trigger":"automatic","origin":"http://127.0.0.1:36119","url_sha256":"3c53bd042e4ab5c3b59d1265dc914f3a9f625d5af418b1613831f0451e4b5a4c","started_at":"2027-01-02T14:45:50.215Z","duration_ms":1,"status_code":500,"response_sha256":"58edb31a86a5ceff7a0947c21199d00200b89217e7eb62fef231e9b251020d6c","error":"http_status","error_message":"The receiver answered 500. Only a 2xx status counts as delivered.","next_attempt_at":null}');
INSERT INTO public.events VALUES (8, '2027-01-02 14:45:50.252+00', 4, 'dlv_01a2d6dd31fc00000069950a32df5c0b', 'DeliveryFailed', 'acct_dddbd6eac081', 'system', '{"reason":"retries_exhausted"}');
INSERT INTO public.events VALUES (9, '2027-01-02 14:45:50.274+00', 1, 'bat_4d7683a46803173a540eb183454ee64a', 'BatchItemsCounted', 'acct_dddbd6eac081', 'system', '{"batch_id":"open","completed":1,"failed":0,"size":2}');
INSERT INTO public.events VALUES (10, '2027-01-02 14:45:50.274+00', 1, 'msg_01a2d6dd324200000013a0ab370c32cd', 'MessageSkipped', 'acct_dddbd6eac081', 'key_00000000000000000000000000000000', '{"event":"batch.item.completed","job_id":"item_1","batch_id":"open","reason":"not_subscribed","detail":"No enabled endpoint wants batch.item.completed.","body_sha256":"8cb60103b413c26587ed3e5461a16a72eaec248e92b6df5db6d57f37a4a6642a","message":{"timestamp":"2027-01-02T14:45:50Z","item":"unstated"}}');
INSERT INTO public.events VALUES (11, '2027-01-02 14:45:51.459+00', 1, 'dlv_01a2d6dd36e3000000b4d327be869806', 'DeliveryRequested', 'acct_dddbd6eac081', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2d6dd36e3000000b4d327be869806","event":"job.completed","job_id":"cancelled","endpoint_id":"ep_01a2d6dd3130000000d8bc2de7454e50","origin":"http://127.0.0.1:36119","url_sha256":"3c53bd042e4ab5c3b59d1265dc914f3a9f625d5af418b1613831f0451e4b5a4c","body_sha256":"0dc881f16b9777d2d26d888cb0b04e452d2d215b698628fabaca6a9dc7eb7426","message":{"timestamp":"2027-01-02T14:45:51Z"}}');
INSERT INTO public.events VALUES (12, '2027-01-02 14:45:51.586+00', 2, 'dlv_01a2d6dd36e3000000b4d327be869806', 'AttemptFailed', 'acct_dddbd6eac081', 'system', '{"number":1,"trigger":"automatic","origin":"http://127.0.0.1:36119","url_sha256":"3c53bd042e4ab5c3b59d1265dc914f3a9f625d5af418b1613831f0451e4b5a4c","started_at":"2027-01-02T14:45:51.476Z","duration_ms":108,"status_code":500,"response_sha256":"58edb31a86a5ceff7a0947c21199d00200b89217e7eb62fef231e9b251020d6c","error":"http_status","error_message":"The receiver answered 500. Only a 2xx status counts as delivered.","next_attempt_at":"2027-01-02T14:46:11.584Z"}');
INSERT INTO public.events VALUES (13, '2027-01-02 14:45:51.594+00', 3, 'dlv_01a2d6dd36e3000000b4d327be869806', 'DeliveryCancelled', 'acct_dddbd6eac081', 'key_00000000000000000000000000000000', '{"reason":"requested"}');
INSERT INTO public.events VALUES (14, '2027-01-02 14:45:51.605+00', 1, 'dlv_01a2d6dd37750000006ca725800a985c', 'DeliveryRequested', 'acct_dddbd6eac081', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2d6dd37750000006ca725800a985c","event":"job.completed","job_id":"retrying","endpoint_id":"ep_01a2d6dd3130000000d8bc2de7454e50","origin":"http://127.0.0.1:36119","url_sha256":"3c53bd042e4ab5c3b59d1265dc914f3a9f625d5af418b1613831f0451e4b5a4c","body_sha256":"2bfdb8e72661a9d32e244e29275c66fd390f97388470535699fcf8c7e354c402","message":{"timestamp":"2027-01-02T14:45:51Z"}}');
INSERT INTO public.events VALUES (15, '2027-01-02 14:45:51.625+00', 2, 'dlv_01a2d6dd37750000006ca725800a985c', 'AttemptFailed', 'acct_dddbd6eac081', 'system', '{"number":1,"trigger":"automatic","origin":"http://127.0.0.1:36119","url_sha256":"3c53bd042e4ab5c3b59d1265dc914f3a9f625d5af418b1613831f0451e4b5a4c","started_at":"2027-01-02T14:45:51.607Z","duration_ms":2,"status_code":500,"response_sha256":"58edb31a86a5ceff7a0947c21199d00200b89217e7eb62fef231e9b251020d6c","error":"http_status","error_message":"The receiver answered 500. Only a 2xx status counts as delivered.","next_attempt_at":"2027-01-02T14:46:11.609Z"}');
INSERT INTO public.events VALUES (16, '2027-01-02 14:45:53.036+00', 1, 'dlv_01a2d6dd3d0c000000e455e0030f8749', 'DeliveryRequested', 'acct_dddbd6eac081', 'key_00000000000000000000000000000000', '{"message_id":"msg_01a2d6dd3d0c000000e455e0030f8749","event":"job.completed","job_id":"pending","endpoint_id":"ep_01a2d6dd3130000000d8bc2de7454e50","origin":"http://127.0.0.1:36119","url_sha256":"3c53bd042e4ab5c3b59d1265dc914f3a9f625d5af418b1613831f0451e4b5a4c","body_sha256":"d01fd1107b36ae1e2c4409afe5a80cce9bbeb64e1e4e876397499097f5c5e3a6","message":{"timestamp":"2027-01-02T14:45:53Z"}}');

INSERT INTO public.finished_deliveries VALUES ('01a2d6dd-314a-0000-0013-bda061036569', '01a2d6dd-3130-0000-00d8-bc2de7454e50', NULL, 113, 'acct_dddbd6eac081', 'succeeded', 'job.completed', NULL, NULL);
INSERT INTO public.finished_deliveries VALUES ('01a2d6dd-31fc-0000-0069-950a32df5c0b', '01a2d6dd-3130-0000-00d8-bc2de7454e50', NULL, 1, 'acct_dddbd6eac081', 'failed', 'job.completed', NULL, NULL);
INSERT INTO public.finished_deliveries VALUES ('01a2d6dd-36e3-0000-00b4-d327be869806', '01a2d6dd-3130-0000-00d8-bc2de7454e50', NULL, 108, 'acct_dddbd6eac081', 'cancelled', 'job.completed', NULL, NULL);

INSERT INTO public.health_baseline VALUES (true, 0, '[]');

INSERT INTO public.messages VALUES ('01a2d6dd-314a-0000-0013-bda061036569', '88799417-40ab-7452-ddfb-ccffdea8fc45', '2027-01-02 14:45:50+00', NULL, false, false, 'acct_dddbd6eac081', 'accepted', 'job.completed', 'succeeded', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.messages VALUES ('01a2d6dd-31fc-0000-0069-950a32df5c0b', '081fe7e6-3ddf-4da1-6658-71deae5ca2d9', '2027-01-02 14:45:50+00', NULL, false, false, 'acct_dddbd6eac081', 'accepted', 'job.completed', 'failed', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.messages VALUES ('01a2d6dd-3242-0000-0013-a0ab370c32cd', '7950a189-818f-1b13-00fe-06a639e831e4', '2027-01-02 14:45:50+00', NULL, false, false, 'acct_dddbd6eac081', 'skipped', 'batch.item.completed', 'item_1', 'open', 'not_subscribed', 'No enabled endpoint wants batch.item.completed.', '{}', NULL);
INSERT INTO public.messages VALUES ('01a2d6dd-36e3-0000-00b4-d327be869806', '96ffb2fb-cb91-a493-0271-5e50dd3ef336', '2027-01-02 14:45:51+00', NULL, false, false, 'acct_dddbd6eac081', 'accepted', 'job.completed', 'cancelled', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.messages VALUES ('01a2d6dd-3775-0000-006c-a725800a985c', '38ce5ba0-44e9-7f35-c299-6ef4b677b57f', '2027-01-02 14:45:51+00', NULL, false, false, 'acct_dddbd6eac081', 'accepted', 'job.completed', 'retrying', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.messages VALUES ('01a2d6dd-3d0c-0000-00e4-55e0030f8749', 'd4800873-dd66-d408-5e1b-7e08ee3a4e1a', '2027-01-02 14:45:53+00', NULL, false, false, 'acct_dddbd6eac081', 'accepted', 'job.completed', 'pending', NULL, NULL, NULL, NULL, NULL);

INSERT INTO public.migrations VALUES (1, 1798156800000, 'CreateEncryptionCheck1798156800000');
INSERT INTO public.migrations VALUES (2, 1798156800001, 'CreateEvents1798156800001');
INSERT INTO public.migrations VALUES (3, 1798156801000, 'CreateAccounts1798156801000');
INSERT INTO public.migrations VALUES (4, 1798156802000, 'CreateDeliveries1798156802000');
INSERT INTO public.migrations VALUES (5, 1798156803000, 'CreateMessages1798156803000');
INSERT INTO public.migrations VALUES (6, 1798156803500, 'IndexErasure1798156803500');
INSERT INTO public.migrations VALUES (7, 1798156804000, 'CreateRateLimits1798156804000');
INSERT INTO public.migrations VALUES (8, 1798156804001, 'CreateEndpointHealth1798156804001');
INSERT INTO public.migrations VALUES (9, 1798156805000, 'CreateAuditTree1798156805000');
INSERT INTO public.migrations VALUES (10, 1798300000500, 'AddRoutingVersion1798300000500');
INSERT INTO public.migrations VALUES (11, 1798300001000, 'CreateKafkaPositions1798300001000');
INSERT INTO public.migrations VALUES (12, 1798300002000, 'CreateAssume1798300002000');
INSERT INTO public.migrations VALUES (13, 1798300003000, 'CreateListFunctions1798300003000');
INSERT INTO public.migrations VALUES (14, 1798300003001, 'MoveOpenDeliveries1798300003001');
INSERT INTO public.migrations VALUES (15, 1798300003002, 'MoveFinishedDeliveries1798300003002');
INSERT INTO public.migrations VALUES (16, 1798300003003, 'CreateStatsChanges1798300003003');
INSERT INTO public.migrations VALUES (17, 1798300003004, 'CountAttempts1798300003004');
INSERT INTO public.migrations VALUES (18, 1798300004000, 'NarrowMessages1798300004000');
INSERT INTO public.migrations VALUES (19, 1798300004500, 'AddBatchToRejected1798300004500');
INSERT INTO public.migrations VALUES (20, 1798300005000, 'CreateCursors1798300005000');
INSERT INTO public.migrations VALUES (21, 1798300005001, 'CreateDestinationHealth1798300005001');
INSERT INTO public.migrations VALUES (22, 1798300005002, 'IndexRetriesByLane1798300005002');
INSERT INTO public.migrations VALUES (23, 1798300006000, 'CreateIdempotencyKeys1798300006000');
INSERT INTO public.migrations VALUES (24, 1798300008500, 'CreateErasures1798300008500');
INSERT INTO public.migrations VALUES (25, 1798300008501, 'IndexErasures1798300008501');
INSERT INTO public.migrations VALUES (26, 1798400001000, 'AddPause1798400001000');
INSERT INTO public.migrations VALUES (27, 1798400001001, 'AddClosingAndRetention1798400001001');
INSERT INTO public.migrations VALUES (28, 1798400001002, 'CreateRecentReads1798400001002');
INSERT INTO public.migrations VALUES (29, 1798400001003, 'AddKeyKind1798400001003');
INSERT INTO public.migrations VALUES (30, 1798400001004, 'CreateHistoryNames1798400001004');
INSERT INTO public.migrations VALUES (31, 1798400001010, 'CreateClosings1798400001010');
INSERT INTO public.migrations VALUES (32, 1798400002000, 'AddRejectedStatus1798400002000');
INSERT INTO public.migrations VALUES (33, 1798400002001, 'IndexOpenBatches1798400002001');
INSERT INTO public.migrations VALUES (34, 1798400002002, 'CreateKafkaLag1798400002002');
INSERT INTO public.migrations VALUES (35, 1798400003000, 'AddPausedDeliveries1798400003000');
INSERT INTO public.migrations VALUES (36, 1798400003001, 'IndexUnsuccessfulDeliveries1798400003001');
INSERT INTO public.migrations VALUES (37, 1798400003002, 'CreateTotalStats1798400003002');
INSERT INTO public.migrations VALUES (38, 1798400003010, 'CreateDestinationAlerts1798400003010');
INSERT INTO public.migrations VALUES (39, 1798400009000, 'CreateEventSegments1798400009000');
INSERT INTO public.migrations VALUES (40, 1798400009010, 'CreateArchivedStats1798400009010');
INSERT INTO public.migrations VALUES (41, 1798400009020, 'CreateArchivedMessages1798400009020');
INSERT INTO public.migrations VALUES (42, 1798400009030, 'CreateHealthBaseline1798400009030');
INSERT INTO public.migrations VALUES (43, 1798400009050, 'CreateArchive1798400009050');
INSERT INTO public.migrations VALUES (44, 1798500001000, 'AddCredentialsAndOrder1798500001000');
INSERT INTO public.migrations VALUES (45, 1798500002000, 'AddPlacesInLine1798500002000');
INSERT INTO public.migrations VALUES (46, 1798500004000, 'CreateWitnessedCheckpoint1798500004000');
INSERT INTO public.migrations VALUES (47, 1798500004010, 'CreateWitnesses1798500004010');
INSERT INTO public.migrations VALUES (48, 1798500005000, 'CreateFeedKey1798500005000');
INSERT INTO public.migrations VALUES (49, 1798500005010, 'CreateArchiveMarks1798500005010');
INSERT INTO public.migrations VALUES (50, 1799000000100, 'KeyStatsWithoutSequence1799000000100');
INSERT INTO public.migrations VALUES (51, 1799000000200, 'MarkNamesInHistory1799000000200');
INSERT INTO public.migrations VALUES (52, 1799000000201, 'CreateEndedKeys1799000000201');
INSERT INTO public.migrations VALUES (53, 1799000000210, 'AddMessageKey1799000000210');
INSERT INTO public.migrations VALUES (54, 1799000000300, 'CreateUndelivered1799000000300');
INSERT INTO public.migrations VALUES (55, 1799000000310, 'MarkUncountedDeliveries1799000000310');
INSERT INTO public.migrations VALUES (56, 1799000000320, 'ForgetOutages1799000000320');
INSERT INTO public.migrations VALUES (57, 1799000000400, 'MarkDerivedCompletions1799000000400');
INSERT INTO public.migrations VALUES (58, 1799000000401, 'OwnCorrectedRecords1799000000401');
INSERT INTO public.migrations VALUES (59, 1799000000402, 'FinishOldClosings1799000000402');
INSERT INTO public.migrations VALUES (60, 1799000000500, 'DateKafkaPositions1799000000500');
INSERT INTO public.migrations VALUES (61, 1799000000710, 'CreateArchivedPayloads1799000000710');
INSERT INTO public.migrations VALUES (62, 1799000000720, 'IndexSegmentsByName1799000000720');
INSERT INTO public.migrations VALUES (63, 1799000000730, 'CreateAuditOwners1799000000730');
INSERT INTO public.migrations VALUES (64, 1799000000800, 'CreateRepeatedErasures1799000000800');
INSERT INTO public.migrations VALUES (65, 1799000000801, 'DrawRoutingVersions1799000000801');
INSERT INTO public.migrations VALUES (66, 1799000999900, 'RefuseOlderProcesses1799000999900');
INSERT INTO public.migrations VALUES (67, 1799100000000, 'CreateTaskLeases1799100000000');
INSERT INTO public.migrations VALUES (68, 1799100000001, 'DropWitnessLease1799100000001');
INSERT INTO public.migrations VALUES (69, 1799100000002, 'DropArchiverLease1799100000002');
INSERT INTO public.migrations VALUES (70, 1799100000100, 'NameEveryOpenState1799100000100');
INSERT INTO public.migrations VALUES (71, 1799100000101, 'MarkOpenTestSends1799100000101');
INSERT INTO public.migrations VALUES (72, 1799100000200, 'DropInferKeyKind1799100000200');
INSERT INTO public.migrations VALUES (73, 1799100000201, 'AddReadOnlyLinks1799100000201');
INSERT INTO public.migrations VALUES (74, 1799100000202, 'CreateStaffSessions1799100000202');
INSERT INTO public.migrations VALUES (75, 1799100000300, 'AddFiltersAndKinds1799100000300');
INSERT INTO public.migrations VALUES (76, 1799100000500, 'CreateEventTypes1799100000500');
INSERT INTO public.migrations VALUES (77, 1799100000700, 'CreateMailNotices1799100000700');
INSERT INTO public.migrations VALUES (78, 1799100000701, 'AddAlertEmails1799100000701');
INSERT INTO public.migrations VALUES (79, 1799100000900, 'DropTotalStatsTriggers1799100000900');
INSERT INTO public.migrations VALUES (80, 1799100000110, 'CountRemainingAttempts1799100000110');
INSERT INTO public.migrations VALUES (81, 1799100000120, 'CompleteHealth1799100000120');

INSERT INTO public.open_deliveries VALUES ('01a2d6dd-3775-0000-006c-a725800a985c', '01a2d6dd-3775-0000-006c-a725800a985c', '01a2d6dd-3130-0000-00d8-bc2de7454e50', '01a2d6dd-3130-0000-00d8-bc2de7454e50', NULL, NULL, '2027-01-02 14:46:11.609+00', 2, false, 'waiting', 'acct_dddbd6eac081', 'retrying', 'job.completed', NULL, 'http://127.0.0.1:36119', NULL, NULL, NULL, NULL, NULL);
INSERT INTO public.open_deliveries VALUES ('01a2d6dd-3d0c-0000-00e4-55e0030f8749', '01a2d6dd-3d0c-0000-00e4-55e0030f8749', '01a2d6dd-3130-0000-00d8-bc2de7454e50', '01a2d6dd-3130-0000-00d8-bc2de7454e50', NULL, NULL, '2027-01-02 14:45:53.036+00', NULL, false, 'ready', 'acct_dddbd6eac081', 'pending', 'job.completed', NULL, 'http://127.0.0.1:36119', NULL, NULL, NULL, NULL, NULL);

INSERT INTO public.responses VALUES ('01a2d6dd-31fc-0000-0069-950a32df5c0b', 1, '\x53746f72656420726573706f6e7365');
INSERT INTO public.responses VALUES ('01a2d6dd-31fc-0000-0069-950a32df5c0b', 2, '\x53746f72656420726573706f6e7365');
INSERT INTO public.responses VALUES ('01a2d6dd-36e3-0000-00b4-d327be869806', 1, '\x53746f72656420726573706f6e7365');
INSERT INTO public.responses VALUES ('01a2d6dd-3775-0000-006c-a725800a985c', 1, '\x53746f72656420726573706f6e7365');

INSERT INTO public.stats_changes VALUES (1798901150031762, '{acct_dddbd6eac081}', '{01a2d6dd-3130-0000-00d8-bc2de7454e50}', '{"2027-01-02 14:45:00+00"}', '{pending}', '{NULL}', '{1}', '23ca9788-6744-4acc-ba58-1b720053420a');
INSERT INTO public.stats_changes VALUES (1798901150162201, '{acct_dddbd6eac081,acct_dddbd6eac081,acct_dddbd6eac081}', '{01a2d6dd-3130-0000-00d8-bc2de7454e50,01a2d6dd-3130-0000-00d8-bc2de7454e50,01a2d6dd-3130-0000-00d8-bc2de7454e50}', '{"2027-01-02 14:45:00+00","2027-01-02 14:45:00+00","2027-01-02 14:45:00+00"}', '{pending,succeeded,first_attempts_succeeded}', '{NULL,113,NULL}', '{-1,1,1}', '2dc6b091-662a-46db-8927-81c6f4efa933');
INSERT INTO public.stats_changes VALUES (1798901150208086, '{acct_dddbd6eac081}', '{01a2d6dd-3130-0000-00d8-bc2de7454e50}', '{"2027-01-02 14:45:00+00"}', '{pending}', '{NULL}', '{1}', 'a578cbbe-3848-4ccd-92fb-2b0efc590ccb');
INSERT INTO public.stats_changes VALUES (1798901150213710, '{acct_dddbd6eac081,acct_dddbd6eac081,acct_dddbd6eac081}', '{01a2d6dd-3130-0000-00d8-bc2de7454e50,01a2d6dd-3130-0000-00d8-bc2de7454e50,01a2d6dd-3130-0000-00d8-bc2de7454e50}', '{"2027-01-02 14:45:00+00","2027-01-02 14:45:00+00","2027-01-02 14:45:00+00"}', '{pending,retrying,first_attempts_failed}', '{NULL,3,NULL}', '{-1,1,1}', '73eb2eac-b661-421d-8c92-966fdcadf718');
INSERT INTO public.stats_changes VALUES (1798901150253074, '{acct_dddbd6eac081,acct_dddbd6eac081,acct_dddbd6eac081}', '{01a2d6dd-3130-0000-00d8-bc2de7454e50,01a2d6dd-3130-0000-00d8-bc2de7454e50,01a2d6dd-3130-0000-00d8-bc2de7454e50}', '{"2027-01-02 14:45:00+00","2027-01-02 14:45:00+00","2027-01-02 14:45:00+00"}', '{retrying,failed,later_attempts_failed}', '{3,1,NULL}', '{-1,1,1}', '82a335da-2e7b-48cd-9964-d55a548d8775');
INSERT INTO public.stats_changes VALUES (1798901151465719, '{acct_dddbd6eac081}', '{01a2d6dd-3130-0000-00d8-bc2de7454e50}', '{"2027-01-02 14:45:00+00"}', '{pending}', '{NULL}', '{1}', '8e5c86fd-efbd-42ae-a3bb-f594823db760');
INSERT INTO public.stats_changes VALUES (1798901151588686, '{acct_dddbd6eac081,acct_dddbd6eac081,acct_dddbd6eac081}', '{01a2d6dd-3130-0000-00d8-bc2de7454e50,01a2d6dd-3130-0000-00d8-bc2de7454e50,01a2d6dd-3130-0000-00d8-bc2de7454e50}', '{"2027-01-02 14:45:00+00","2027-01-02 14:45:00+00","2027-01-02 14:45:00+00"}', '{pending,retrying,first_attempts_failed}', '{NULL,108,NULL}', '{-1,1,1}', 'f435d034-8817-4d51-86c6-db7730e10379');
INSERT INTO public.stats_changes VALUES (1798901151597191, '{acct_dddbd6eac081,acct_dddbd6eac081}', '{01a2d6dd-3130-0000-00d8-bc2de7454e50,01a2d6dd-3130-0000-00d8-bc2de7454e50}', '{"2027-01-02 14:45:00+00","2027-01-02 14:45:00+00"}', '{retrying,cancelled}', '{108,108}', '{-1,1}', '911b8fce-0350-4e74-804b-114c9775e0ce');
INSERT INTO public.stats_changes VALUES (1798901151607028, '{acct_dddbd6eac081}', '{01a2d6dd-3130-0000-00d8-bc2de7454e50}', '{"2027-01-02 14:45:00+00"}', '{pending}', '{NULL}', '{1}', 'b3b86754-9fbd-41ea-a25a-4725238be3a5');
INSERT INTO public.stats_changes VALUES (1798901151626417, '{acct_dddbd6eac081,acct_dddbd6eac081,acct_dddbd6eac081}', '{01a2d6dd-3130-0000-00d8-bc2de7454e50,01a2d6dd-3130-0000-00d8-bc2de7454e50,01a2d6dd-3130-0000-00d8-bc2de7454e50}', '{"2027-01-02 14:45:00+00","2027-01-02 14:45:00+00","2027-01-02 14:45:00+00"}', '{pending,retrying,first_attempts_failed}', '{NULL,2,NULL}', '{-1,1,1}', '37de6c9c-9aac-45e3-b7cb-1c22cbf8ead4');
INSERT INTO public.stats_changes VALUES (1798901153043745, '{acct_dddbd6eac081}', '{01a2d6dd-3130-0000-00d8-bc2de7454e50}', '{"2027-01-02 14:45:00+00"}', '{pending}', '{NULL}', '{1}', '14e2001c-ac72-4ab8-9a0b-dc4cc5e039bd');

INSERT INTO public.undelivered VALUES ('01a2d6dd-31fc-0000-0069-950a32df5c0b', '01a2d6dd-3130-0000-00d8-bc2de7454e50', '01a2d6dd-31fc-0000-0069-950a32df5c0b', 'acct_dddbd6eac081', '', 'failed');
INSERT INTO public.undelivered VALUES ('01a2d6dd-36e3-0000-00b4-d327be869806', '01a2d6dd-3130-0000-00d8-bc2de7454e50', '01a2d6dd-36e3-0000-00b4-d327be869806', 'acct_dddbd6eac081', '', 'clear');
INSERT INTO public.undelivered VALUES ('01a2d6dd-3775-0000-006c-a725800a985c', '01a2d6dd-3130-0000-00d8-bc2de7454e50', '01a2d6dd-3775-0000-006c-a725800a985c', 'acct_dddbd6eac081', '', 'waiting');

SELECT pg_catalog.setval('public.migrations_id_seq', 81, true);

ALTER TABLE ONLY public.migrations
    ADD CONSTRAINT "PK_8c82d7f526340ab734260ea46be" PRIMARY KEY (id);

ALTER TABLE ONLY public.accounts
    ADD CONSTRAINT accounts_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_key_sha256_key UNIQUE (key_sha256);

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.archive_marks
    ADD CONSTRAINT archive_marks_pkey PRIMARY KEY (account_id);

ALTER TABLE ONLY public.archived_messages
    ADD CONSTRAINT archived_messages_pkey PRIMARY KEY (dedup_key);

ALTER TABLE ONLY public.archived_payloads
    ADD CONSTRAINT archived_payloads_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.archived_stats
    ADD CONSTRAINT archived_stats_pkey PRIMARY KEY (segment, nonce);

ALTER TABLE ONLY public.archiver
    ADD CONSTRAINT archiver_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.audit_checkpoint
    ADD CONSTRAINT audit_checkpoint_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.audit_owners
    ADD CONSTRAINT audit_owners_pkey PRIMARY KEY (up_to);

ALTER TABLE ONLY public.audit_tiles
    ADD CONSTRAINT audit_tiles_pkey PRIMARY KEY (level, index);

ALTER TABLE ONLY public.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.bodies
    ADD CONSTRAINT bodies_pkey PRIMARY KEY (message_id) WITH (fillfactor='100');

ALTER TABLE ONLY public.claims
    ADD CONSTRAINT claims_pkey PRIMARY KEY (token);

ALTER TABLE ONLY public.closings
    ADD CONSTRAINT closings_pkey PRIMARY KEY (account_id);

ALTER TABLE ONLY public.cursors
    ADD CONSTRAINT cursors_pkey PRIMARY KEY (name);

ALTER TABLE ONLY public.damaged_segments
    ADD CONSTRAINT damaged_segments_pkey PRIMARY KEY (segment);

ALTER TABLE ONLY public.delivery_stats
    ADD CONSTRAINT delivery_stats_pkey PRIMARY KEY (account_id, grain, bucket, endpoint_id);

ALTER TABLE ONLY public.destination_alerts
    ADD CONSTRAINT destination_alerts_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.destination_health
    ADD CONSTRAINT destination_health_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.encryption_check
    ADD CONSTRAINT encryption_check_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.ended_keys
    ADD CONSTRAINT ended_keys_pkey PRIMARY KEY (key_sha256);

ALTER TABLE ONLY public.endpoint_urls
    ADD CONSTRAINT endpoint_urls_endpoint_id_url_sha256_key UNIQUE (endpoint_id, url_sha256);

ALTER TABLE ONLY public.endpoint_urls
    ADD CONSTRAINT endpoint_urls_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.endpoints
    ADD CONSTRAINT endpoints_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.erasures
    ADD CONSTRAINT erasures_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.event_counter
    ADD CONSTRAINT event_counter_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.event_segments
    ADD CONSTRAINT event_segments_last_position_key UNIQUE (last_position);

ALTER TABLE ONLY public.event_segments
    ADD CONSTRAINT event_segments_pkey PRIMARY KEY (number);

ALTER TABLE ONLY public.event_types
    ADD CONSTRAINT event_types_name_key UNIQUE (name);

ALTER TABLE ONLY public.event_types
    ADD CONSTRAINT event_types_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY ("position") WITH (fillfactor='100');

ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_stream_version UNIQUE (stream, version);

ALTER TABLE ONLY public.feed_key
    ADD CONSTRAINT feed_key_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.finished_deliveries
    ADD CONSTRAINT finished_deliveries_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.health_baseline
    ADD CONSTRAINT health_baseline_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY public.history_names
    ADD CONSTRAINT history_names_pkey PRIMARY KEY (name_sha256);

ALTER TABLE ONLY public.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.kafka_lag
    ADD CONSTRAINT kafka_lag_pkey PRIMARY KEY (group_id, topic);

ALTER TABLE ONLY public.kafka_positions
    ADD CONSTRAINT kafka_positions_pkey PRIMARY KEY (group_id, topic, partition);

ALTER TABLE ONLY public.mail_notices
    ADD CONSTRAINT mail_notices_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_dedup_key_key UNIQUE (dedup_key);

ALTER TABLE ONLY public.messages
    ADD CONSTRAINT messages_pkey PRIMARY KEY (id) WITH (fillfactor='100');

ALTER TABLE ONLY public.open_deliveries
    ADD CONSTRAINT open_deliveries_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.rate_limits
    ADD CONSTRAINT rate_limits_pkey PRIMARY KEY (endpoint_id);

ALTER TABLE ONLY public.recent_reads
    ADD CONSTRAINT recent_reads_pkey PRIMARY KEY (key_id, thing);

ALTER TABLE ONLY public.rejected_messages
    ADD CONSTRAINT rejected_messages_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.rejected_messages
    ADD CONSTRAINT rejected_messages_record_key_key UNIQUE (record_key);

ALTER TABLE ONLY public.repeated_erasures
    ADD CONSTRAINT repeated_erasures_pkey PRIMARY KEY (account_id);

ALTER TABLE ONLY public.responses
    ADD CONSTRAINT responses_pkey PRIMARY KEY (delivery_id, number);

ALTER TABLE ONLY public.segment_contents
    ADD CONSTRAINT segment_contents_pkey PRIMARY KEY (segment);

ALTER TABLE ONLY public.segment_ids
    ADD CONSTRAINT segment_ids_pkey PRIMARY KEY (id_minute, segment);

ALTER TABLE ONLY public.segment_names
    ADD CONSTRAINT segment_names_pkey PRIMARY KEY (bucket, segment);

ALTER TABLE ONLY public.staff_sessions
    ADD CONSTRAINT staff_sessions_pkey PRIMARY KEY (key_id);

ALTER TABLE ONLY public.stats_changes
    ADD CONSTRAINT stats_changes_pkey PRIMARY KEY (id, nonce);

ALTER TABLE ONLY public.task_leases
    ADD CONSTRAINT task_leases_pkey PRIMARY KEY (name);

ALTER TABLE ONLY public.total_stats
    ADD CONSTRAINT total_stats_pkey PRIMARY KEY (grain, bucket);

ALTER TABLE ONLY public.undelivered
    ADD CONSTRAINT undelivered_pkey PRIMARY KEY (message_id, endpoint_id);

ALTER TABLE ONLY public.witness_standings
    ADD CONSTRAINT witness_standings_pkey PRIMARY KEY (origin, verifier_key);

ALTER TABLE ONLY public.witnessed_checkpoint
    ADD CONSTRAINT witnessed_checkpoint_pkey PRIMARY KEY (only_row);

CREATE INDEX accounts_by_age ON public.accounts USING btree (created_at, id);

CREATE INDEX accounts_by_name ON public.accounts USING btree (lower(name) text_pattern_ops) WHERE (name IS NOT NULL);

CREATE INDEX accounts_by_pause_end ON public.accounts USING btree (paused_until) WHERE paused;

CREATE INDEX accounts_with_retention ON public.accounts USING btree (id) WHERE (payload_retention IS NOT NULL);

CREATE INDEX api_keys_by_account ON public.api_keys USING btree (account_id, id);

CREATE INDEX api_keys_links_by_creator ON public.api_keys USING btree (created_by) WHERE (expires_at IS NOT NULL);

CREATE INDEX api_keys_links_by_expiry ON public.api_keys USING btree (expires_at) WHERE (expires_at IS NOT NULL);

CREATE INDEX archived_messages_by_segment ON public.archived_messages USING btree (segment);

CREATE INDEX archived_messages_completing ON public.archived_messages USING btree (id) WHERE completes_batch;

CREATE INDEX archived_payloads_by_account ON public.archived_payloads USING btree (account_id, id);

CREATE INDEX archived_stats_by_time ON public.archived_stats USING btree (minute);

CREATE INDEX batches_archived ON public.batches USING btree (archived_in) WHERE (archived_in IS NOT NULL);

CREATE INDEX batches_open ON public.batches USING btree (created_at, id) WHERE (message_id IS NULL);

CREATE INDEX batches_to_archive ON public.batches USING btree (created_at, id) WHERE ((message_id IS NOT NULL) AND (archived_in IS NULL));

CREATE INDEX claims_by_expiry ON public.claims USING btree (expires_at);

CREATE INDEX delivery_stats_by_time ON public.delivery_stats USING btree (bucket);

CREATE INDEX destination_health_awaiting_success ON public.destination_health USING btree (id) WHERE ((NOT disabled) AND ((failing_since IS NOT NULL) OR alerted));

CREATE INDEX destination_health_by_account ON public.destination_health USING btree (account_id) WHERE (account_id IS NOT NULL);

CREATE INDEX destination_health_by_expiry ON public.destination_health USING btree (expires_at) WHERE (expires_at IS NOT NULL);

CREATE INDEX destination_health_failing_endpoints ON public.destination_health USING btree (failing_since) WHERE ((failing_since IS NOT NULL) AND (account_id IS NULL));

CREATE INDEX ended_keys_by_age ON public.ended_keys USING btree (ended_at);

CREATE INDEX endpoints_by_account ON public.endpoints USING btree (account_id, id) WHERE (deleted_at IS NULL);

CREATE INDEX endpoints_by_pause_end ON public.endpoints USING btree (paused_until) WHERE paused;

CREATE INDEX endpoints_draining ON public.endpoints USING btree (draining_since) WHERE (draining_since IS NOT NULL);

CREATE INDEX endpoints_ever_of_account ON public.endpoints USING btree (account_id);

CREATE INDEX erasures_by_message ON public.erasures USING gin (message_ids) WITH (fastupdate=off);

CREATE INDEX event_types_by_revision ON public.event_types USING btree (revision);

CREATE INDEX events_by_account ON public.events USING btree (account_id, (("position" >> 12)));

CREATE INDEX events_by_time ON public.events USING btree ((("position" / 4096)), occurred_at);

CREATE INDEX events_by_type ON public.events USING btree (type, (("position" >> 12)));

CREATE INDEX finished_deliveries_added_later ON public.finished_deliveries USING btree (added_to) WHERE (added_to IS NOT NULL);

CREATE INDEX finished_deliveries_by_batch ON public.finished_deliveries USING btree (account_id, batch_id, id) WHERE (batch_id IS NOT NULL);

CREATE INDEX finished_deliveries_listed ON public.finished_deliveries USING btree (public.list_key(account_id, status, event, endpoint_id), public.id_order(id));

CREATE INDEX finished_deliveries_unsuccessful ON public.finished_deliveries USING btree (id) WHERE (status <> 'succeeded'::text);

CREATE INDEX history_names_by_account ON public.history_names USING btree (account_id);

CREATE INDEX idempotency_keys_by_account ON public.idempotency_keys USING btree (account_id, created_at);

CREATE INDEX idempotency_keys_by_expiry ON public.idempotency_keys USING btree (expires_at);

CREATE INDEX mail_notices_by_account ON public.mail_notices USING btree (account_id, sent_at);

CREATE INDEX mail_notices_unsent ON public.mail_notices USING btree (due_at) WHERE (sent_at IS NULL);

CREATE INDEX messages_by_batch ON public.messages USING btree (batch_id, id) WHERE (batch_id IS NOT NULL);

CREATE INDEX messages_by_job ON public.messages USING btree (hashtext(job_id), hashtext(COALESCE(batch_id, ''::text))) WHERE (job_id IS NOT NULL);

CREATE INDEX messages_listed ON public.messages USING btree (public.list_key(account_id, status, event, '00000000-0000-0000-0000-000000000000'::uuid), public.id_order(id));

CREATE INDEX open_deliveries_added_later ON public.open_deliveries USING btree (added_to) WHERE (added_to IS NOT NULL);

CREATE INDEX open_deliveries_by_batch ON public.open_deliveries USING btree (account_id, batch_id, id) WHERE (batch_id IS NOT NULL);

CREATE INDEX open_deliveries_by_lane ON public.open_deliveries USING btree (account_id, lane, due_at) WHERE (state = 'ready'::text);

CREATE INDEX open_deliveries_by_place ON public.open_deliveries USING btree (lane, place) WHERE (place IS NOT NULL);

CREATE INDEX open_deliveries_listed ON public.open_deliveries USING btree (public.list_key(account_id, status, event, endpoint_id), public.id_order(id));

CREATE INDEX open_deliveries_paused ON public.open_deliveries USING btree (account_id, lane, due_at) WHERE (state = 'paused'::text);

CREATE INDEX open_deliveries_ready ON public.open_deliveries USING btree ((
CASE
    WHEN (state = 'ready'::text) THEN due_at
    ELSE NULL::timestamp with time zone
END)) WHERE (
CASE
    WHEN (state = 'ready'::text) THEN due_at
    ELSE NULL::timestamp with time zone
END IS NOT NULL);

CREATE INDEX open_deliveries_retries_by_lane ON public.open_deliveries USING btree (account_id, lane, due_at) WHERE (state = 'waiting'::text);

CREATE INDEX open_deliveries_waiting ON public.open_deliveries USING btree ((
CASE
    WHEN (state = 'waiting'::text) THEN due_at
    ELSE NULL::timestamp with time zone
END)) WHERE (
CASE
    WHEN (state = 'waiting'::text) THEN due_at
    ELSE NULL::timestamp with time zone
END IS NOT NULL);

CREATE INDEX recent_reads_by_time ON public.recent_reads USING btree (read_at);

CREATE INDEX rejected_messages_by_account ON public.rejected_messages USING btree (account_id, id);

CREATE INDEX rejected_messages_by_batch ON public.rejected_messages USING btree (batch_id, id) WHERE (batch_id IS NOT NULL);

CREATE INDEX rejected_messages_by_former_account ON public.rejected_messages USING btree (former_account_id, id) WHERE (former_account_id IS NOT NULL);

CREATE INDEX rejected_messages_by_job ON public.rejected_messages USING btree (job_id, id);

CREATE INDEX rejected_messages_open ON public.rejected_messages USING btree (id) WHERE (status = 'open'::text);

CREATE INDEX rejected_messages_with_raw ON public.rejected_messages USING btree (id) WHERE (raw IS NOT NULL);

CREATE INDEX segment_contents_without_names ON public.segment_contents USING btree (segment) WHERE (NOT has_names);

CREATE INDEX segment_ids_by_segment ON public.segment_ids USING btree (segment);

CREATE INDEX staff_sessions_by_subject ON public.staff_sessions USING btree (subject);

CREATE INDEX undelivered_by_destination ON public.undelivered USING btree (account_id, endpoint_id, origin, message_id) INCLUDE (state) WHERE (state = ANY (ARRAY['waiting'::text, 'failed'::text, 'missed'::text]));

CREATE TRIGGER archived_keys_are_taken AFTER INSERT ON public.messages REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_archived_keys();

CREATE TRIGGER endpoint_changed AFTER UPDATE ON public.endpoints FOR EACH ROW WHEN (((old.version <> new.version) AND (old.deleted_at IS NULL))) EXECUTE FUNCTION public.raise_routing_version();

CREATE TRIGGER endpoint_created AFTER INSERT ON public.endpoints FOR EACH ROW EXECUTE FUNCTION public.raise_routing_version();

CREATE TRIGGER events_are_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON public.events FOR EACH STATEMENT EXECUTE FUNCTION public.refuse_change_to_events();

CREATE TRIGGER older_processes_are_refused BEFORE INSERT OR UPDATE ON public.archiver FOR EACH STATEMENT WHEN (((current_setting('pdfrelay.storage_format'::text, true) IS DISTINCT FROM '3'::text) AND (current_setting('plan_cache_mode'::text) = 'force_generic_plan'::text))) EXECUTE FUNCTION public.refuse_older_process();

CREATE TRIGGER older_processes_are_refused BEFORE INSERT OR UPDATE ON public.audit_checkpoint FOR EACH STATEMENT WHEN (((current_setting('pdfrelay.storage_format'::text, true) IS DISTINCT FROM '3'::text) AND (current_setting('plan_cache_mode'::text) = 'force_generic_plan'::text))) EXECUTE FUNCTION public.refuse_older_process();

CREATE TRIGGER older_processes_are_refused BEFORE INSERT OR UPDATE ON public.claims FOR EACH STATEMENT WHEN (((current_setting('pdfrelay.storage_format'::text, true) IS DISTINCT FROM '3'::text) AND (current_setting('plan_cache_mode'::text) = 'force_generic_plan'::text))) EXECUTE FUNCTION public.refuse_older_process();

CREATE TRIGGER older_processes_are_refused BEFORE INSERT OR UPDATE ON public.cursors FOR EACH STATEMENT WHEN (((current_setting('pdfrelay.storage_format'::text, true) IS DISTINCT FROM '3'::text) AND (current_setting('plan_cache_mode'::text) = 'force_generic_plan'::text))) EXECUTE FUNCTION public.refuse_older_process();

CREATE TRIGGER older_processes_are_refused BEFORE INSERT OR UPDATE ON public.events FOR EACH STATEMENT WHEN (((current_setting('pdfrelay.storage_format'::text, true) IS DISTINCT FROM '3'::text) AND (current_setting('plan_cache_mode'::text) = 'force_generic_plan'::text))) EXECUTE FUNCTION public.refuse_older_process();

ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);

ALTER TABLE ONLY public.endpoints
    ADD CONSTRAINT endpoints_account_id_fkey FOREIGN KEY (account_id) REFERENCES public.accounts(id);
