-- What the migrations make. Written by "npm run dump:schema"; do not edit.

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
